import * as z from 'zod';
import type { Outcome } from '../../core/desk/work';
import { officeOperation, onlyUser, returns } from '../../core/operation';

export const compact = officeOperation({
  name: 'conversation.compact',
  description: "Have the user's conversation with a desk summarised, once the desk is free.",
  input: z.object({ desk: z.string() }),
  callers: onlyUser,
  output: returns<Outcome>(),
});
