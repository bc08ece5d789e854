import type { Office } from '../../../core/office/office';
import type { Call } from '../../../core/operation';
import { recordDecision, recording, reopenDecision, reopening } from '../operations/decisions';
import { theUser } from '../ticket';

/** Lets a desk that is answering the user overrule a decision of theirs. */
export function allowOverruling({ operations, roster }: Office): void {
  const hasUsersWord = ({ caller }: Call): boolean =>
    caller.kind !== 'desk' || roster.desk(caller.name).work?.message.from === theUser;
  operations.handle(recordDecision, (input, call) => recording(input, call, hasUsersWord(call)));
  operations.handle(reopenDecision, (input, call) => reopening(input, call, hasUsersWord(call)));
}
