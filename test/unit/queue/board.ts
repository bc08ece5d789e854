import { readFileSync } from 'node:fs';
import path from 'node:path';
import type * as z from 'zod';
import { perform, user, type Caller, type FileOperation } from '../../../src/core/operation';
import { listTickets, updateTicket } from '../../../src/features/queue/operations/tickets';
import { agent, scratchFolder, type Files } from '../../support/folder';

export const desk = (name: string): Caller => ({ kind: 'desk', name });

export { ticket } from '../../support/queue';

/** A folder with a small team and these files. */
export function boardWith(files: Files = {}) {
  const team = { ...agent('chief'), ...agent('writer'), ...agent('team-lead') };
  const folder = scratchFolder({ ...team, ...files });
  const run = <Input extends z.ZodObject, Output>(
    operation: FileOperation<Input, Output>,
    input: z.input<Input>,
    caller = user,
  ) => perform(operation, input, { folder: folder.path, caller });
  return {
    ...folder,
    run,
    list: () => run(listTickets, {}),
    move: (id: string, status: string) => run(updateTicket, { id, status }),
    text: (file: string) => readFileSync(path.join(folder.path, file), 'utf8'),
  };
}
