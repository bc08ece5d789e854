import * as z from 'zod';
import type { Need } from './need';
import { anyone, officeOperation, onlyUser, returns, topic } from '../operation';

/** All that waits for the user, oldest first. */
export const needsTopic = topic<Need[]>('needs');

export const listNeeds = officeOperation({
  name: 'needs.list',
  description: 'List what waits for the user.',
  input: z.object({}),
  callers: anyone,
  output: returns<Need[]>(),
});

export const answerNeed = officeOperation({
  name: 'needs.answer',
  description: 'Answer a gate request, a permission prompt or a question, or dismiss a notice.',
  input: z.object({
    id: z.string(),
    /** The id of one of its choices; `approve` and `deny` always work. */
    choice: z.string(),
    reason: z.string().max(10_000).optional(),
    answers: z.record(z.string(), z.string()).optional(),
  }),
  callers: onlyUser,
  output: returns<Need>(),
});
