import { statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError, unlessMissing } from '../../base/errors';
import { mebibyte, readText, withoutBom } from '../../base/text';
import { readSection } from '../../core/team/config';

export const defaultBudget = 10_000;
export const staleAfterDays = 30;
const maxHandoffBytes = 4 * mebibyte;
const maxLines = 100_000;
const paddingShare = 0.01;
const dayMs = 86_400_000;

export const budgetSchema = z.int().min(500).max(100_000);

export const handoffSection = {
  key: 'handoff',
  schema: z
    .object({
      budget: budgetSchema
        .default(defaultBudget)
        .describe('The most characters that a handoff should have.'),
      autoDistill: z
        .boolean()
        .default(false)
        .describe('Distill a handoff that is over its budget without asking.'),
    })
    .prefault({}),
};

export interface HandoffSize {
  characters: number;
  budget: number;
  isOver: boolean;
  /** When the file last changed, in epoch milliseconds. */
  changedAt: number;
  /** Whole days since then. */
  ageDays: number;
  isStale: boolean;
}

/** The team's budget for each handoff, in characters. */
export function budgetOf(folder: string): number {
  return readSection(folder, handoffSection).budget;
}

/** For loading and showing, which a fault in desks.json must not stop. */
export function budgetOrDefault(folder: string): number {
  try {
    return budgetOf(folder);
  } catch {
    return defaultBudget;
  }
}

/** A handoff's size and age, or `undefined` if it is not made yet. */
export function measureHandoff(
  file: string,
  budget: number,
  now = Date.now(),
): HandoffSize | undefined {
  const text = readHandoff(file);
  const changedAt = text === undefined ? undefined : unlessMissing(() => statSync(file).mtimeMs);
  if (text === undefined || changedAt === undefined) return undefined;
  const characters = countCharacters(text);
  const ageDays = Math.max(0, Math.floor((now - changedAt) / dayMs));
  const isStale = ageDays >= staleAfterDays;
  return { characters, budget, isOver: characters > budget, changedAt, ageDays, isStale };
}

export function readHandoff(file: string): string | undefined {
  const text = readText(file, maxHandoffBytes);
  if (text !== undefined && isTooLong(text)) {
    throw new InputError(t('{0} is longer than the limit of {1} lines.', file, maxLines));
  }
  return text;
}

/** Each line can be a block of its own, and a block takes far more memory than its text. */
export function isTooLong(text: string): boolean {
  return (
    text.length > maxHandoffBytes || text.split(/\r\n?|\n/, maxLines + 2).length > maxLines + 1
  );
}

/** Code points once composed, so that an emoji is one character, and so is 한 however it is stored. */
export function countCharacters(source: string): number {
  const text = source.normalize();
  return text.length - (text.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);
}

/** A text as a clean file has it: letters composed, plain spaces, LF line ends, and no spaces before them. */
export function plainOf(text: string): string {
  return text
    .normalize()
    .replace(/\u00A0/g, ' ')
    .replace(/\r\n?/g, '\n')
    .replace(/(?<![ \t])[ \t]+$/gm, '');
}

/** The size of the plain text with CRLF line ends. Planning by it gives one plan, however the file is saved. */
export function weightOf(text: string): number {
  const plain = plainOf(withoutBom(text));
  return countCharacters(plain) + (plain.match(/\n/g)?.length ?? 0);
}

/** What a result takes of its budget. A little is set aside for padding, which then changes no plan. */
export function roomTakenBy(text: string, budget: number): number {
  return Math.max(weightOf(text) + budget * paddingShare, countCharacters(text));
}

/** The spaces at line ends, if they are enough to change a plan; else 0. */
export function paddingOf(text: string, budget: number): number {
  const padding = countCharacters(text.replaceAll('\r\n', '\n')) - countCharacters(plainOf(text));
  return padding >= budget * paddingShare ? padding : 0;
}
