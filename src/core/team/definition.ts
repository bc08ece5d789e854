import { t } from '@vscode/l10n';
import { meansUser } from '../exchange/user';
import * as z from 'zod';
import { withoutBom } from '../../base/text';
import { plainWidth } from '../../base/unicode';
import { describeIssues, isRecord } from '../../base/validate';
import {
  lineAt,
  lookalikeCharacter,
  readYaml,
  whyLookalikeFails,
  type Problem,
} from '../../base/yaml';

const pathList = z.union([z.array(z.string()), z.string().transform(pathsIn)]);

export const roles = ['chief', 'lead', 'member', 'shared', 'gatekeeper'] as const;

export const deskFieldsSchema = z.object({
  role: z.string().toLowerCase().pipe(z.enum(roles)).optional(),
  reportsTo: z.string().optional(),
  handoff: z.string().optional(),
  writes: pathList.optional(),
  dailyUsd: z.number().nonnegative().optional(),
  secrets: pathList.optional(),
});

/** The `desk:` key of a definition, which Claude Code ignores. */
export type DeskFields = z.output<typeof deskFieldsSchema>;

/** An agent file as Claude Code understands it. */
export interface Definition {
  name: string;
  description: string;
  /** The instructions below the front matter. */
  body: string;
  /** As written, such as `Bash(git add:*)`. `undefined` is every tool; empty is none. */
  tools: string[] | undefined;
  disallowedTools: string[];
  desk: DeskFields;
  /** Why the `desk:` key could not be read. Such a desk does not start, since a limit might be lost. */
  deskProblem?: Problem;
  /** All of the front matter, unchecked. */
  fields: Record<string, unknown>;
}

export type DefinitionReading = { definition: Definition } | { problem: Problem };

/** Claude Code ends the front matter at the first `---` anywhere, even inside a line. */
export const frontMatter = /^(---[^\S\n]*\n)([\s\S]*?)---/;
export const conflictMarker = /^<{7} .*/m;
const maxNameLength = 256;

/** Reads an agent file's text, or says why Claude Code would skip it. */
export function readDefinition(source: string): DefinitionReading {
  const text = withoutBom(source);
  const [whole, opening, yaml] = frontMatter.exec(text) ?? [];
  if (whole === undefined || opening === undefined || yaml === undefined) {
    if (text.search(conflictMarker) === 0) return { problem: conflictAt(text, 0) };
    return { problem: { message: whyNoFrontMatter(text), line: 1 } };
  }

  const reading = readYaml(yaml);
  if ('problem' in reading) {
    const conflict = conflictMarker.exec(whole);
    if (conflict) return { problem: conflictAt(text, conflict.index) };
    const lookalike = lookalikeCharacter.exec(whole);
    if (lookalike) {
      return { problem: { message: whyLookalikeFails(), line: lineAt(whole, lookalike.index) } };
    }
    const message = t('The front matter is not valid YAML: {0}', reading.problem.message);
    return { problem: { message, line: reading.problem.line + 1 } };
  }

  const { fields } = reading;
  const { name, description, hooks } = fields;
  const problemAt = (key: string, message: string): Problem => ({
    message,
    line: lineAt(whole, Math.max(0, whole.indexOf(`\n${key}:`) + 1)),
  });
  if (typeof name !== 'string' || name === '') {
    return { problem: problemAt('name', t('It needs a "name" that is text.')) };
  }
  const nameFault = whyNameIsRefused(name);
  if (nameFault) return { problem: problemAt('name', nameFault) };
  if (typeof description !== 'string' || description === '') {
    return { problem: problemAt('description', t('It needs a "description" that is text.')) };
  }
  if (hooks && !isRecord(hooks)) {
    return { problem: problemAt('hooks', t('"hooks" must list hooks by event name.')) };
  }

  const desk = 'desk' in fields ? deskFieldsSchema.safeParse(fields.desk ?? {}) : undefined;
  const reserved = whyNameIsReserved(name);
  const tools = 'tools' in fields ? toolList(fields.tools) : undefined;
  return {
    definition: {
      name: name.normalize(),
      description: description.replaceAll('\\n', '\n'),
      body: text.slice(whole.length).trim(),
      tools: tools?.includes('*') ? undefined : tools,
      disallowedTools: toolList(fields.disallowedTools),
      desk: desk?.data ?? claimsIn(fields.desk),
      ...(desk?.error && { deskProblem: problemAt('desk', `desk: ${describeIssues(desk.error)}`) }),
      ...(reserved && { deskProblem: problemAt('name', reserved) }),
      fields,
    },
  };
}

/** Whether a file among the definitions makes no attempt at being one. It may quote one as a sample. */
export function isNotes(source: string): boolean {
  const text = withoutBom(source).trim();
  const withoutSamples = text.replace(/\n```[^]*?\n```/g, '');
  const key = text.startsWith('---')
    ? /^\W{0,8}(?:name|description|tools)\W?[:：]/im
    : /^(?:name|description)[:：]/m;
  // An empty text may be a file that could not be read, and NULs are a sign of UTF-16.
  return text !== '' && !text.includes('\0') && !key.test(withoutSamples);
}

/** Splits at commas and line ends, except inside braces, and at spaces after `**`. */
function pathsIn(text: string): string[] {
  const parts = text.replace(/(?<=\*\*) /g, ',').match(/(?:\{[^{}]*\}|[^,，、\n])+/g) ?? [];
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** What a `desk:` key with a slip in it still claims. Other desks must keep off those files meanwhile. */
function claimsIn(desk: unknown): DeskFields {
  if (!isRecord(desk)) return {};
  const readable = (list: unknown): string[] | undefined =>
    pathList.safeParse(Array.isArray(list) ? list.filter((one) => typeof one === 'string') : list)
      .data;
  const [writes, secrets, { handoff }] = [readable(desk.writes), readable(desk.secrets), desk];
  return {
    ...(writes && { writes }),
    ...(secrets && { secrets }),
    ...(typeof handoff === 'string' && { handoff }),
  };
}

function conflictAt(text: string, offset: number): Problem {
  return { message: t('It has an unresolved merge conflict.'), line: lineAt(text, offset) };
}

function whyNoFrontMatter(text: string): string {
  if (text.includes('\0')) return t('It is not UTF-8 text. Save it with the encoding UTF-8.');
  if (/^---[^\S\n]*\n/.test(text)) return t('The front matter has no closing "---" line.');
  if (text.startsWith('---\r')) return t('Its lines end in CR alone. Save it with LF or CRLF.');
  return t('The very first line must be "---", followed by a name and a description.');
}

/** Claude Code loads such a definition, but no question could reach its desk. */
export function whyNameIsReserved(name: string): string | undefined {
  return meansUser(name) ? t('The name "user" means you. Give the desk another.') : undefined;
}

export function whyNameIsRefused(name: string): string | undefined {
  if (plainWidth(name).includes(':')) return t('The name may not contain ":".');
  if (name.startsWith('-')) return t('The name may not start with "-".');
  if (name.length > maxNameLength) return t('The name is over {0} characters.', maxNameLength);
  return undefined;
}

/** Whether it does each ticket in a git worktree. */
export function usesWorktrees({ fields: { isolation } }: Definition): boolean {
  return typeof isolation === 'string' && isolation.trim().toLowerCase() === 'worktree';
}

/** Splits at commas and spaces, except inside parentheses. */
export function toolList(value: unknown): string[] {
  const parts = (Array.isArray(value) ? value : [value]).filter((part) => typeof part === 'string');
  return parts.join(',').match(/(?:[^\s,(]+|\([^)]*\)?)+/g) ?? [];
}
