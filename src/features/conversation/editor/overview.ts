import { workspace } from 'vscode';
import { isRehearsal } from '../../../base/state';
import type { Exchange } from '../../../core/exchange/exchange';
import type { Need } from '../../../core/needs/need';
import { findDesk } from '../../../core/team/names';
import type { Folder } from '../../../editor/folder';
import type { Overview } from './contract';

export function overviewOf(
  folder: Folder,
  desk: string,
): Omit<Overview, 'context' | 'dismissedAt'> {
  const definition = findDesk(folder.team, desk);
  const repeated = failureNotices(folder, desk);
  return {
    status: folder.statusOf(desk),
    description: definition?.description,
    workingFolder: definition?.cwd,
    needs: folder.needs.filter((need) => concerns(need, desk) && !repeated.includes(need)),
    queued: folder.exchanges.recent
      .filter(({ to, state }) => to === desk && state === 'queued')
      .reverse(),
    waitingDesks: folder.needs.filter(({ kind }) => kind !== 'notice').map((need) => need.desk),
    rehearsal: isRehearsal(),
    restricted: !workspace.isTrusted,
  };
}

/** The notices of failed messages to the desk, which its conversation shows in their place. */
export function failureNotices(folder: Folder, desk: string): Need[] {
  const failed = folder.exchanges.recent.filter(
    ({ to, state }) => to === desk && state === 'failed',
  );
  return folder.needs.filter(
    (need) => need.desk === desk && failed.some((exchange) => tellsOf(need, exchange)),
  );
}

/** The team's cap pauses every desk, so each of them offers to raise it. */
function concerns(need: Need, desk: string): boolean {
  return need.desk === desk || (!need.desk && need.choices.some(({ id }) => id === 'raise'));
}

function tellsOf({ kind, title, action }: Need, { question, reason }: Exchange): boolean {
  if (kind !== 'notice' || !action || !reason) return false;
  return question.startsWith(action) && title.includes(reason);
}
