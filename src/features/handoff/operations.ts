import { existsSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import { realPath, shownPath } from '../../base/paths';
import type { Passage } from './archive';
import type { Plan } from './compose';
import type { Distillation } from './distill';
import { choicesStore, handoffOf } from '../../core/team/handoff-file';
import { sections } from './sections';
import { budgetOf, budgetSchema, measureHandoff, readHandoff, type HandoffSize } from './size';
import type { Change } from './undo';
import { updateSchema } from './waiting';
import { findDesk, requireDesk } from '../../core/team/names';
import { loadTeam, type Desk } from '../../core/team/team';
import {
  anyone,
  callerName,
  fileOperation,
  officeOperation,
  onlyUser,
  returns,
  tool,
  topic,
  type Call,
} from '../../core/operation';

/* The Markdown parser is loaded only by the operations that use it, so the others start quickly. */

const target = z.string().min(1).describe("A desk's name, or the path of a Markdown file");
export const planSchema = z.object({
  fates: z.array(z.enum(['keep', 'shorten', 'archive'])),
  summaries: z.record(z.string(), z.string()),
  sorting: z.record(z.string(), z.enum(sections)).optional(),
});
const distillInput = z.object({
  target,
  budget: budgetSchema.optional(),
  /** The text that the user saw, and the plan for it. Without this, the plan is made by rule. */
  previewed: z.object({ text: z.string(), plan: planSchema }).optional(),
});

/** The file that a desk's name or a path stands for. */
function handoffFile(name: string, { folder }: Pick<Call, 'folder'>): string {
  const file = path.resolve(folder, name);
  const isText = /\.(?:md|markdown|txt)$/i.test(name);
  if (isText && existsSync(file)) return realPath(file);
  const team = loadTeam(folder);
  if (!findDesk(team, name) && (isText || existsSync(file))) {
    throw new InputError(
      isText ? t('{0} does not exist.', name) : t('{0} is not a Markdown file.', name),
    );
  }
  const { file: own, candidates } = handoffOf(folder, requireDesk(team, name));
  if (candidates.length === 0) return own;
  const shown = candidates.map((candidate) => shownPath(folder, candidate)).join(', ');
  throw new InputError(
    t(
      'The handoff of {0} may be {1}. Name the file, or set desk.handoff in its definition.',
      name,
      shown,
    ),
  );
}

function callingDesk({ folder, caller }: Call): Desk {
  return requireDesk(loadTeam(folder), callerName(caller));
}

function shown<Result extends Change>(folder: string, result: Result): Result {
  return { ...result, archive: result.archive && shownPath(folder, result.archive) };
}

export const showHandoff = fileOperation({
  name: 'handoff.show',
  description: 'Give a handoff, with its size and age.',
  input: z.object({ target }),
  callers: anyone,
  run(input, call): { file: string; text: string | null } & Partial<HandoffSize> {
    const file = handoffFile(input.target, call);
    const size = measureHandoff(file, budgetOf(call.folder));
    return { file: shownPath(call.folder, file), ...size, text: readHandoff(file) ?? null };
  },
});

export const previewDistillation = fileOperation({
  name: 'handoff.preview',
  description: 'Tell what distilling a handoff would leave, and change nothing.',
  input: distillInput,
  callers: anyone,
  async run(input, call): Promise<Distillation & { text: string }> {
    const { preview } = await import('./distill');
    const budget = input.budget ?? budgetOf(call.folder);
    return shown(call.folder, preview(handoffFile(input.target, call), budget, input.previewed));
  },
});

export const distillHandoff = fileOperation({
  name: 'handoff.distill',
  description: 'Shorten a handoff to its budget, and move the rest to its archive.',
  input: distillInput,
  callers: ['user', 'desk'],
  async run(input, call): Promise<Distillation> {
    const { distill } = await import('./distill');
    const file = await ownFile(input.target, call);
    const budget = input.budget ?? budgetOf(call.folder);
    return shown(call.folder, await distill(file, budget, input.previewed));
  },
});

export const undoHandoff = fileOperation({
  name: 'handoff.undo',
  description: "Take back a handoff's last distillation.",
  input: z.object({ target }),
  callers: ['user', 'desk'],
  async run(input, call): Promise<Change> {
    const { undoDistillation } = await import('./undo');
    return shown(call.folder, await undoDistillation(await ownFile(input.target, call)));
  },
});

async function ownFile(name: string, call: Call): Promise<string> {
  const file = handoffFile(name, call);
  if (call.caller.kind !== 'desk') return file;
  const { writableHandoff } = await import('./keeping');
  if (file === writableHandoff(call.folder, callingDesk(call))) return file;
  throw new InputError(t('A desk may change only its own handoff.'));
}

export const proposePlan = officeOperation({
  name: 'handoff.propose',
  description: 'Have Claude propose a plan for distilling a handoff.',
  input: z.object({
    file: z.string(),
    text: z.string(),
    budget: budgetSchema,
    capUsd: z.number().positive().max(20).default(1),
  }),
  callers: onlyUser,
  output: returns<{ plan: Plan; costUsd: number }>(),
});

/** The user has asked to see these handoffs on the distillation page. */
export const sortingWanted = topic<{ files: string[] }>('handoff.sortingWanted');

export const updateHandoff = fileOperation({
  name: 'handoff.update',
  description: 'Add short lines to your handoff, the memory that you start from next time.',
  input: updateSchema.refine(
    (update) => Object.values(update).some((list) => list.length > 0),
    'Give at least one change.',
  ),
  callers: ['desk'],
  async run(update, call): Promise<{ heldUpBy?: string }> {
    const { keepUpdate } = await import('./keeping');
    try {
      return { heldUpBy: await keepUpdate(call.folder, callingDesk(call), update) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${error.message}\nNone of this update was saved. Send the rest again.`);
    }
  },
});

export const searchHandoff = fileOperation({
  name: 'handoff.search',
  description: 'Search your handoff and its archive, which has all that was distilled out of it.',
  input: z.object({
    query: z.string().trim().min(1).max(500).describe('A few words, a name or a date'),
    target: target.optional().describe('A desk searches its own, and leaves this out'),
  }),
  callers: anyone,
  async run({ query, target: name = '' }, call): Promise<Passage[]> {
    const { maskFor } = await import('../secrets');
    const { archivesOf, searchPassages } = await import('./archive');
    const { writableHandoff } = await import('./keeping');
    const isDesk = call.caller.kind === 'desk';
    const file = isDesk ? writableHandoff(call.folder, callingDesk(call)) : handoffFile(name, call);
    const passages = searchPassages([file, ...archivesOf(file)], query, 12, maskFor(call.folder));
    return passages.map((passage) => ({ ...passage, file: shownPath(call.folder, passage.file) }));
  },
});

export const chooseHandoff = fileOperation({
  name: 'handoff.choose',
  description: "Say which file is a desk's handoff, where its definition is ambiguous.",
  input: z.object({ desk: z.string(), file: z.string() }),
  callers: onlyUser,
  async run({ desk, file }, { folder }): Promise<void> {
    await choicesStore(folder).update((choices) => ({
      ...choices,
      handoffs: [...choices.handoffs.filter((choice) => choice.desk !== desk), { desk, file }],
    }));
  },
});

export const allowOutside = fileOperation({
  name: 'handoff.allowOutside',
  description: 'Say whether desks may load a file that lies outside the workspace.',
  input: z.object({ file: z.string(), isAllowed: z.boolean() }),
  callers: onlyUser,
  async run(input, { folder }): Promise<void> {
    const file = realPath(path.resolve(folder, input.file));
    await choicesStore(folder).update((choices) => ({
      ...choices,
      outside: [...choices.outside.filter((choice) => choice.file !== file), { ...input, file }],
    }));
  },
});

export function formatPassages(passages: Passage[]): string {
  const lines = passages.map(
    ({ file, line, heading, text }) => `${file}:${line} ${heading}\n${text}`,
  );
  return lines.join('\n\n') || 'Nothing matches.';
}

export const updateHandoffTool = tool('update_handoff', updateHandoff, ({ heldUpBy }) =>
  heldUpBy
    ? `Kept, and written as soon as it can be. Do not send it again. (${heldUpBy})`
    : 'Saved.',
);
export const searchHandoffTool = tool('search_handoff', searchHandoff, formatPassages);

export const showBriefing = officeOperation({
  name: 'handoff.briefing',
  description: 'Give each part of what a desk is told when it starts.',
  input: z.object({ desk: z.string() }),
  callers: onlyUser,
  output: returns<{
    parts: { title: string; text: string; characters: number }[];
    warnings: string[];
  }>(),
});
