import { commands, type Disposable } from 'vscode';
import { refuseInRestrictedMode, showFailure } from './failures';
import type { CommandEntry } from './manifest';
import { declaredCommands, type CommandId } from './manifests';

type Handler = (...args: never[]) => unknown;

/** Every declared command exists from activation on, and waits until the features have loaded. */
export function registerCommands(loaded: Promise<Commands>): Disposable[] {
  return declaredCommands.map(([id, entry]) =>
    commands.registerCommand(id, async (...args: never[]) => (await loaded).run(id, entry, args)),
  );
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

  async run(id: string, { readOnly }: CommandEntry, args: never[]): Promise<unknown> {
    try {
      if (!readOnly) refuseInRestrictedMode();
      const handler = this.handlers.get(id);
      if (!handler) throw new Error(`${id} has no handler.`);
      return await handler(...args);
    } catch (error) {
      showFailure(error);
      return undefined;
    }
  }
}

export async function runCommand(id: CommandId, ...args: unknown[]): Promise<void> {
  await commands.executeCommand(id, ...args);
}

/** Registers `alias` as a hidden command that runs `id` with this argument. */
export function bindCommand(
  alias: `_desks.${string}`,
  id: CommandId,
  argument: unknown,
): Disposable {
  return commands.registerCommand(alias, () => runCommand(id, argument));
}

/** Sets a key for `when` clauses. */
export function setContext(key: `desks.${string}`, value: unknown): void {
  void commands.executeCommand('setContext', key, value);
}
