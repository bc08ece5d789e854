import { diffArrays } from 'diff';
import type { BriefingPart } from '../agent/spec';

/** Past this many changed lines, the part is given whole. */
const maxEditLength = 200;

export function joinBriefing(parts: readonly BriefingPart[]): string {
  return parts.map(({ title, text }) => `# ${title}\n\n${text}`).join('\n\n');
}

/** What brings a reader of `before` up to `now`, in as few words as will do. Empty if nothing. */
export function changesBetween(
  before: readonly BriefingPart[],
  now: readonly BriefingPart[],
): string {
  return noteOn(before, now, (old, text) => {
    const lines = changedLines(old, text);
    return lines !== undefined && lines.length < text.length ? lines : wholly(text);
  });
}

/** Like `changesBetween`, with each part that differs given whole. */
export function partsChangedBetween(
  before: readonly BriefingPart[],
  now: readonly BriefingPart[],
): string {
  return noteOn(before, now, (_old, text) => wholly(text));
}

function noteOn(
  before: readonly BriefingPart[],
  now: readonly BriefingPart[],
  describe: (old: string, text: string) => string,
): string {
  const known = new Map(before.map(({ title, text }) => [title, text]));
  const changed = now.flatMap(({ title, text }) => {
    const old = known.get(title) ?? '';
    known.delete(title);
    const change = old === text ? '' : describe(old, text);
    return change ? { title, text: change } : [];
  });
  const gone = [...known.keys()].map((title) => ({ title, text: 'None of it holds any more.' }));
  const parts = [...changed, ...gone];
  if (parts.length === 0) return '';
  return `Your briefing has changed, and this wins over it.\n\n${joinBriefing(parts)}`;
}

/** Quoted, so that no line of a file can pass for a note from Desks. */
function wholly(text: string): string {
  return `It now reads:\n${text.replace(/^/gm, '> ')}`;
}

/** Each under its heading, since "Prohibitions" or "Done" is half of what a line means. */
function changedLines(old: string, text: string): string | undefined {
  const linesOf = (all: string): string[] => all.split('\n').filter((line) => line.trim() !== '');
  const changes = diffArrays(linesOf(old), linesOf(text), { maxEditLength });
  if (!changes) return undefined;
  const told: string[] = [];
  let heading: string | undefined;
  for (const { added, removed, value } of changes) {
    const isHeading = (line: string): boolean => /^#{1,6} /.test(line);
    if (!added && !removed) {
      heading = value.findLast(isHeading) ?? heading;
      continue;
    }
    if (heading !== undefined && !isHeading(value[0] ?? '')) told.push(`Under ${heading}`);
    told.push(...value.map((line) => `${added ? 'Added' : 'Removed'}: ${line}`));
    heading = undefined;
  }
  return told.join('\n');
}
