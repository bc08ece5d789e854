import path from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../base/errors';
import type { Clash } from '../../base/merge';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import type { Side } from '../queue';

const side = z.enum(['ours', 'theirs']);
const scalar = z.union([z.string(), z.number(), z.boolean()]);

const conflictSchema = z.object({
  /** From the workspace folder. */
  file: z.string(),
  ours: z.string(),
  theirs: z.string(),
  /** A field has the value of one side. `toSwitch` gives it the other's; `null` removes. */
  field: z
    .object({
      key: z.string(),
      kept: side,
      toSwitch: z.record(z.string(), z.union([scalar, z.array(scalar), z.null()])).catch({}),
    })
    .optional(),
});

/** What both computers changed in a shared file. Sync has gone on, and the user has yet to see it. */
export type Conflict = z.output<typeof conflictSchema>;

/** What sync cannot go on without. The key stands for the exact versions that are asked about. */
export type Question = { key: string } & (
  { type: 'setup'; changes: string } | ({ type: 'clash'; file: string } & Clash)
);

export class NeedsAnswer extends Refusal {
  constructor(
    message: string,
    readonly question: Question,
  ) {
    super(message);
  }
}

const questionsSchema = z.object({
  conflicts: z.array(conflictSchema).default([]),
  /** The side that the user has taken, by the key of a question. */
  answers: z.record(z.string(), side).default({}),
});

export type Answers = Partial<Record<string, Side>>;

export function questionsStore(folder: string): Store<typeof questionsSchema> {
  return new Store(path.join(stateFolder(folder), 'sync-questions.json'), questionsSchema);
}
