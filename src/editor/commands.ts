import { commands, l10n, type Disposable } from 'vscode';
import { Refusal } from '../base/errors';
import { refuseInRestrictedMode, showFailure } from './failures';
import { isOnTitle, isRowButton, rowMenuId, type CommandEntry } from './manifest';
import { declaredCommands, type CommandId } from './manifests';
import type { ShownRow } from './tree/row';
import type { Tree } from './tree/tree';

type Handler = (...args: never[]) => unknown;

export class Commands {
  private readonly handlers = new Map<string, Handler>();

  constructor(private readonly tree: Tree) {}

  /** Whatever `handler` throws is shown to the user. */
  handle(id: CommandId, handler: Handler): void {
    this.handlers.set(id, handler);
  }

  /** The ids that have a handler. */
  get handled(): string[] {
    return [...this.handlers.keys()];
  }

  /** Runs a command of package.json, with the arguments that VS Code gave. */
  async run(contributed: string, given: unknown[]): Promise<unknown> {
    try {
      const [id, entry] =
        declaredCommands.find(([id]) => [id, rowMenuId(id)].includes(contributed)) ?? [];
      const handler = id && this.handlers.get(id);
      if (!handler || !entry) throw new Error(`${contributed} has no handler.`);
      if (!entry.readOnly) refuseInRestrictedMode();
      const args = await this.argumentsFor(entry, given, contributed !== id);
      if (entry.palette === false && !args[0]) {
        throw new Refusal(l10n.t('The list changed just as you clicked. Try again.'));
      }
      return await handler(...(args as never[]));
    } catch (error) {
      showFailure(error);
      return undefined;
    }
  }

  /** While VS Code redraws a row, it hands over `undefined` for any row below that one. */
  private async argumentsFor(
    { menus = [] }: CommandEntry,
    given: unknown[],
    isFromRowMenu: boolean,
  ): Promise<unknown[]> {
    const row = given[0] as Partial<ShownRow> | undefined;
    if (isFromRowMenu) return [row ?? (await this.tree.focus.row())];
    // A title button is handed whichever row has the focus, but is not about that row's desk.
    if (menus.some(isOnTitle)) return [row?.path && row.folder ? { folder: row.folder } : row];
    const buttons = menus.filter(isRowButton);
    const isRowLost = given.length > 0 && !row && buttons.length > 0;
    return isRowLost ? [await this.tree.redrawn.clicked(buttons)] : given;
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
