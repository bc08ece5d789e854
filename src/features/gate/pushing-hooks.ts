import { commandsIn, hookCommands, type HookCommand } from '../../agents';
import { shortHash } from '../../base/paths';
import { isRehearsal } from '../../base/state';
import type { Desk } from '../../core/team/team';
import { trustStore } from '../../core/team/trust';
import { approvalsStore } from './approvals';
import { commandPushes } from './command';

export interface PushingHook extends HookCommand {
  /** Changes with the command, so that a choice covers only the hook that the user saw. */
  id: string;
  choice?: 'allow' | 'replace' | 'stop';
}

/** The hooks that would push from a desk's process, with what the user chose for each. */
export function pushingHooks(folder: string, desk: Desk): PushingHook[] {
  if (isRehearsal()) return [];
  const { trusted } = trustStore(folder).read();
  const own = trusted || desk.origin === 'user' ? commandsIn(desk.fields.hooks) : [];
  return [...hookCommands(desk.cwd, trusted), ...own]
    .filter(({ command }) => commandPushes(command, desk.cwd))
    .map((hook) => {
      const id = shortHash(JSON.stringify([hook.event, hook.command])).slice(0, 8);
      const chosen = approvalsStore(folder)
        .read()
        .hooks.find((known) => known.id === id);
      return { ...hook, id, choice: chosen?.choice };
    });
}
