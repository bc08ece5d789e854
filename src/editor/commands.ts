import { commands, l10n, type Disposable } from 'vscode';
import { Refusal } from '../base/errors';
import type { Editor } from './editor';
import { refuseInRestrictedMode, showFailure } from './failures';
import { isInRowMenu, isOnTitle, rowMenuId, type CommandEntry } from './manifest';
import { declaredCommands, type CommandId } from './manifests';
import type { ShownRow } from './tree/row';

type Handler = (...args: never[]) => unknown;

/** Every declared command exists from activation on, and waits until the features have loaded. */
export function registerCommands(loaded: Promise<Editor>): Disposable[] {
  return declaredCommands.flatMap(([id, entry]) => {
    const run = async (...args: unknown[]): Promise<unknown> =>
      (await loaded).commands.run(id, entry, args);
    // A title button is handed whichever row has the focus, but is not about that row's desk.
    const runFromTitle = (row?: Partial<ShownRow>): Promise<unknown> =>
      run(row?.path && row.folder ? { folder: row.folder } : row);
    // VS Code has no row to hand over while it redraws any row above it.
    const runFromRowMenu = async (row?: ShownRow): Promise<unknown> =>
      run(row ?? (await (await loaded).tree.focus.row()));

    const { menus = [] } = entry;
    const own = commands.registerCommand(id, menus.some(isOnTitle) ? runFromTitle : run);
    if (!menus.some(isInRowMenu)) return [own];
    return [own, commands.registerCommand(rowMenuId(id), runFromRowMenu)];
  });
}

export class Commands {
  private readonly handlers = new Map<string, Handler>();

  /** Whatever `handler` throws is shown to the user. */
  handle(id: CommandId, handler: Handler): void {
    this.handlers.set(id, handler);
  }

  /** The ids that have a handler. */
  get handled(): string[] {
    return [...this.handlers.keys()];
  }

  async run(id: string, { readOnly, palette }: CommandEntry, args: unknown[]): Promise<unknown> {
    try {
      if (!readOnly) refuseInRestrictedMode();
      if (palette === false && !args[0]) {
        throw new Refusal(l10n.t('The list changed just as you clicked. Try again.'));
      }
      const handler = this.handlers.get(id);
      if (!handler) throw new Error(`${id} has no handler.`);
      return await handler(...(args as never[]));
    } catch (error) {
      showFailure(error);
      return undefined;
    }
  }
}

export async function runCommand(id: CommandId, ...args: unknown[]): Promise<void> {
  await commands.executeCommand(id, ...args);
}

/** Registers a command that no manifest declares, and no user sees. */
export function registerHidden(id: `_desks.${string}`, handler: Handler): Disposable {
  return commands.registerCommand(id, handler as () => unknown);
}

/** Sets a key for `when` clauses. */
export function setContext(key: `desks.${string}`, value: unknown): void {
  void commands.executeCommand('setContext', key, value);
}
