import * as z from 'zod';
import type { Recalled } from '../../core/desk/entry';
import { messageText } from '../../core/exchange/operations';
import { officeOperation, onlyUser, returns } from '../../core/operation';

export const showRecall = officeOperation({
  name: 'recall.show',
  description: 'Tell what a desk would recall with a message.',
  input: z.object({ desk: z.string(), text: messageText }),
  callers: onlyUser,
  output: returns<Recalled[]>(),
});

export const search = officeOperation({
  name: 'recall.search',
  description:
    'Search tickets, decisions, your archived memory and past conversations, or read one whole by id.',
  input: z.object({
    text: z.string().trim().max(500).default('').describe('A few exact words'),
    in: z.enum(['tickets', 'decisions', 'memory', 'conversations']).optional(),
    id: z.string().trim().max(100).optional(),
  }),
  callers: ['desk'],
  output: returns<string>(),
});
