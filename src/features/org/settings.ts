import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import { setFields, type FieldChanges } from '../../base/front-matter';
import { lineEndOf } from '../../base/line-ends';
import {
  readDefinition,
  roles,
  toolList,
  usesWorktrees,
  type Definition,
} from '../../core/team/definition';
import { withOwnPaths } from './draft';
import { withDashes } from './yaml-text';

/** Claude Code would end the front matter at `---`, wherever it stands. */
const line = z
  .string()
  .trim()
  .max(1000)
  .refine((text) => !text.includes('---'), { error: () => t('It may not contain "---".') });
const lines = z.array(line.min(1)).max(500);

/** What a definition says, as a form has it. An empty or null value is a line that is left out. */
const settingsSchema = z.object({
  description: z.string().trim().min(1).max(20_000).overwrite(withDashes),
  instructions: z.string().trim(),
  role: z.enum([...roles, '']),
  reportsTo: line,
  model: line.nullable(),
  /** Null is every tool. */
  tools: lines.overwrite(toolList).nullable(),
  writes: lines,
  worktree: z.boolean(),
  secrets: lines,
  dailyUsd: z.number().nonnegative().nullable(),
});

export const settingChanges = settingsSchema.partial();

export type Settings = z.output<typeof settingsSchema>;

export function settingsOf(definition: Definition): Settings {
  const { description, body, tools, desk, fields } = definition;
  return {
    description,
    instructions: body.replaceAll('\r\n', '\n'),
    role: desk.role ?? '',
    reportsTo: desk.reportsTo ?? '',
    model: typeof fields.model === 'string' ? fields.model : null,
    tools: tools ?? null,
    writes: desk.writes ?? [],
    worktree: usesWorktrees(definition),
    secrets: desk.secrets ?? [],
    dailyUsd: desk.dailyUsd ?? null,
  };
}

/** The text of a definition with these changes, and every other byte as it was. */
export function withSettings(
  source: string,
  changes: Partial<Settings> & { name?: string },
  file: string,
): string {
  const before = definitionIn(source, file);
  const { name, description, model, tools, worktree, instructions: typed, ...own } = changes;
  const old = settingsOf(before);
  const wanted = typed ?? old.instructions;
  const instructions = own.writes ? withOwnPaths(wanted, old.writes, own.writes) : wanted;
  const top = asWritten({ name, description, model, isolation: worktree && 'worktree' });
  if (tools !== undefined) top.tools = toolsLike(before.fields.tools, tools);
  const text = setFields(setFields(source, top, file), asWritten(own), file, 'desk');
  const after =
    instructions === old.instructions ? text : withBody(text, before.body, instructions);
  definitionIn(after, file);
  return after;
}

function asWritten(
  values: Record<string, string | number | string[] | false | null | undefined>,
): FieldChanges {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([key, value]) => {
      const isEmpty = value === null || value === false || String(value) === '';
      return [key, isEmpty ? undefined : value];
    }),
  );
}

/** A list stays a list, and a line a line. */
function toolsLike(written: unknown, tools: string[] | null): string | string[] {
  if (tools === null) return '*';
  return Array.isArray(written) || tools.length === 0 ? tools : tools.join(', ');
}

function withBody(text: string, body: string, wanted: string): string {
  const lineEnd = lineEndOf(text);
  const typed = wanted.replace(/\r?\n/g, lineEnd);
  const end = text.trimEnd().length;
  if (body === '') return text.slice(0, end) + lineEnd + (typed && typed + lineEnd);
  return text.slice(0, end - body.length) + typed + text.slice(end);
}

function definitionIn(text: string, file: string): Definition {
  const reading = readDefinition(text);
  if ('definition' in reading) return reading.definition;
  throw new InputError(`${file}:${reading.problem.line}: ${reading.problem.message}`);
}
