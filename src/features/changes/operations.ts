import * as z from 'zod';
import { stateFolder } from '../../base/state';
import {
  anyone,
  fileOperation,
  officeOperation,
  onlyUser,
  returns,
  topic,
} from '../../core/operation';
import type { Change } from './change';
import { filterSchema, Journal } from './journal';
import type { Undone } from './undo';

export const listChanges = fileOperation({
  name: 'changes.list',
  description: 'List the files that each piece of work added, edited or removed, newest first.',
  input: filterSchema,
  callers: anyone,
  run: (filter, { folder }): Change[] => new Journal(folder, stateFolder(folder)).changes(filter),
});

export const catchUpChanges = officeOperation({
  name: 'changes.catchUp',
  description: 'Record what the commands that are running, or were cut off, have done so far.',
  input: z.object({}),
  callers: anyone,
});

export const undoChanges = officeOperation({
  name: 'changes.undo',
  description: 'Take changes back, or some of their files, and keep all later edits.',
  input: z.object({
    changes: z.array(z.string()).min(1),
    files: z.array(z.string()).optional(),
    /** How far it goes with files that someone else may have changed; see `UndoScope`. */
    scope: z.enum(['certain', 'all']).default('certain'),
  }),
  callers: onlyUser,
  output: returns<Undone>(),
});

export const askForChanges = officeOperation({
  name: 'changes.comment',
  description: 'Send a comment to the conversation that made a change, and reopen its ticket.',
  input: z.object({ change: z.string(), comment: z.string().trim().min(1).max(100_000) }),
  callers: onlyUser,
});

/** How far a long copy has come, in files. `null` while none is being made. */
export const copyProgress = topic<{ done: number; total: number } | null>('changes.progress');

/** A change has grown, ended or been undone, so a list of changes is worth reading again. */
export const changesTopic = topic<{ id: string }>('changes');

/** What a page sends for a click on a change's card. It names the command `desks.changes.ACTION`. */
export const changeAction = z.object({
  action: z.enum(['review', 'undo']),
  change: z.string(),
  file: z.string().optional(),
});

export type ChangeAction = z.output<typeof changeAction>;

/** What a page that shows changes' cards answers. */
export const changeRequests = {
  // Each command checks for Restricted Mode itself.
  actOnChange: { input: changeAction, readOnly: true as const },
  askForChanges: { input: askForChanges.input },
};
