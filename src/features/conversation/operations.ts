import * as z from 'zod';
import { setFields } from '../../base/front-matter';
import { editText } from '../../base/text';
import { requireDesk } from '../../core/team/names';
import { loadTeam } from '../../core/team/team';
import { fileOperation, officeOperation, onlyUser, returns } from '../../core/operation';
import type { Outcome } from '../../core/desk/work';

export const compact = officeOperation({
  name: 'conversation.compact',
  description: "Have the user's conversation with a desk summarised, once the desk is free.",
  input: z.object({ desk: z.string() }),
  callers: onlyUser,
  output: returns<Outcome>(),
});

export const editDesk = fileOperation({
  name: 'conversation.setModel',
  description: "Change the model in a desk's definition.",
  input: z.object({ desk: z.string(), changes: z.object({ model: z.string().nullable() }) }),
  callers: onlyUser,
  async run({ desk, changes: { model } }, { folder }): Promise<void> {
    const { file } = requireDesk(loadTeam(folder), desk);
    await editText(file, (text = '') => setFields(text, { model: model ?? undefined }, file));
  },
});
