import { messageOf } from '../../../base/errors';
import { describeStart } from '../agenda';
import { Board } from '../board';
import { loadTeam } from '../../../core/team/team';

/** What starting the team sets going. A queue that cannot be read does not keep it from starting. */
export function describeAgenda(folder: string): string {
  try {
    return describeStart(new Board(folder).cards(), loadTeam(folder));
  } catch (error) {
    return messageOf(error);
  }
}
