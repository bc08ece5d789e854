import { t } from '@vscode/l10n';
import * as z from 'zod';
import { FieldError } from '../../../base/errors';
import { linesClash } from '../../../base/merge';
import { fileOperation, onlyUser } from '../../../core/operation';
import { readBody } from '../body';
import { stamp } from '../fields';
import { isHeld, never, type Row } from '../ticket';
import { changeTicket } from '../write';
import { adding, addTicket, longText, rowNow, updateTicket, updating } from './tickets';

/* What only the user does to tickets. None of it is in the desks' tools, whose every byte is paid for. */

/** Time to open a ticket whose title was just typed. */
const firstHoldMs = 10_000;

export const beginTicket = fileOperation({
  name: 'queue.begin',
  description: 'Add a ticket that waits a moment, in case the user has more to write.',
  input: addTicket.input,
  callers: onlyUser,
  run: (input, call): Row => adding(input, call, stamp(Date.now() + firstHoldMs)),
});

export const holdTicket = fileOperation({
  name: 'queue.hold',
  description:
    'Set how much longer a ticket that is being written waits. With 0, it may begin; with null, it waits on.',
  input: z.object({
    id: updateTicket.input.shape.id,
    seconds: z.int().min(0).max(3600).nullable(),
  }),
  callers: onlyUser,
  async run({ id, seconds }, { folder }): Promise<Row> {
    const held = await changeTicket(folder, id, (ticket) => {
      const now = Date.now();
      if (!isHeld(ticket, now)) return undefined;
      const until = seconds === null ? never : now + seconds * 1000;
      return { fields: { heldUntil: seconds === 0 ? null : stamp(until) } };
    });
    return rowNow(held, folder);
  },
});

const typedFields = ['title', 'doneWhen', 'check'] as const;

export const editTicket = fileOperation({
  name: 'queue.edit',
  description: 'Update a ticket, and also reword its description or set its order.',
  input: updateTicket.input.extend({
    description: z.object({ text: longText, was: z.string().optional() }).optional(),
    order: z.number().optional(),
    /** What the user had before them. A change that they have not seen is not written over. */
    was: z.partialRecord(z.enum(typedFields), z.string()).optional(),
  }),
  callers: onlyUser,
  async run({ id, description, order, was, ...input }, call): Promise<Row> {
    const update = updating(input, call);
    const edited = await changeTicket(call.folder, id, (ticket, board) => {
      const unseen: string[] = typedFields.filter((name) => {
        const [now = '', wanted = now] = [ticket[name], input[name]];
        return now !== wanted && now !== (was?.[name] ?? now);
      });
      const now = readBody(ticket.body).description;
      if (description?.was !== undefined && linesClash(description.was, description.text, now)) {
        unseen.push('description');
      }
      if (unseen.length > 0) {
        const message = t('This has just been changed elsewhere, so nothing was saved.');
        throw new FieldError(Object.fromEntries(unseen.map((name) => [name, message])));
      }
      const change = update(ticket, board);
      return { ...change, fields: { ...change?.fields, order }, description };
    });
    return rowNow(edited, call.folder);
  },
});
