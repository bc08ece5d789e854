import * as z from 'zod';
import { officeOperation, onlyUser, returns } from '../../core/operation';

export interface Moved {
  /** The ids of the unfinished tickets that got the new owner. */
  tickets: string[];
  /** Where the handoff now is, if it was moved. */
  handoff?: string;
  /** Not if the other desk already has a conversation with the user. */
  conversation: boolean;
}

export const moveDesk = officeOperation({
  name: 'desks.move',
  description:
    'Give the unfinished tickets, handoff and conversation of a renamed or deleted desk to another.',
  input: z.object({ from: z.string(), to: z.string() }),
  callers: onlyUser,
  output: returns<Moved>(),
});
