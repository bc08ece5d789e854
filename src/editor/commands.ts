import { commands, Disposable } from 'vscode';
import { refuseInRestrictedMode, showFailure } from './failures';
import { declaredCommands, type CommandId } from './manifests';

type Handler = (...args: never[]) => unknown;

/** Every declared command exists from activation on, and waits until the features have loaded. */
export class Commands implements Disposable {
  private readonly handlers = new Map<string, Handler>();
  private readonly registrations: Disposable[];

  constructor(loaded: () => Promise<unknown>) {
    this.registrations = declaredCommands.map(([id, { readOnly }]) =>
      commands.registerCommand(id, async (...args: never[]) => {
        try {
          if (!readOnly) refuseInRestrictedMode();
          await loaded();
          const handler = this.handlers.get(id);
          if (!handler) throw new Error(`${id} has no handler.`);
          return await handler(...args);
        } catch (error) {
          showFailure(error);
          return undefined;
        }
      }),
    );
  }

  /** Whatever `handler` throws is shown to the user. */
  handle(id: CommandId, handler: Handler): void {
    this.handlers.set(id, handler);
  }

  /** The ids that have a handler. */
  get handled(): string[] {
    return [...this.handlers.keys()];
  }

  dispose(): void {
    Disposable.from(...this.registrations).dispose();
  }
}

export async function runCommand(id: CommandId, ...args: unknown[]): Promise<void> {
  await commands.executeCommand(id, ...args);
}

/** Sets a key for `when` clauses. */
export function setContext(key: `desks.${string}`, value: unknown): void {
  void commands.executeCommand('setContext', key, value);
}
