import { diffArrays } from 'diff';
import { lineEndOf } from './line-ends';

/** The time that a comparison takes grows with the square of this. */
const maxEditLength = 3000;

/** What one side did to the lines of the common text. */
interface LineChanges {
  removed: Set<number>;
  /** New lines, by the line that they stand before. */
  added: Map<number, string[]>;
}

/**
 * Makes in `theirs` the changes that turned `base` into `ours`. It never fails: where both changed
 * one line, both new lines stay, ours first. The result has the line ends of `theirs`.
 */
export function mergeLines(base: string, ours: string, theirs: string): string {
  if (theirs === base) return ours;
  const lines = linesOf(base);
  const [our, their] = [changesTo(lines, ours), changesTo(lines, theirs)];
  const merged: string[][] = [];
  for (let at = 0; at <= lines.length; at++) {
    merged.push(union(our.added.get(at), their.added.get(at)));
    if (!our.removed.has(at) && !their.removed.has(at)) merged.push(lines.slice(at, at + 1));
  }
  return merged.flat().join(lineEndOf(theirs));
}

/** Whether both changed one line in different ways, or differ in too many lines to tell in time. */
export function linesClash(base: string, ours: string, theirs: string): boolean {
  const lines = linesOf(base);
  const isFar = (text: string): boolean => !diffArrays(lines, linesOf(text), { maxEditLength });
  if (isFar(ours) || isFar(theirs)) return true;
  const [our, their] = [changesTo(lines, ours), changesTo(lines, theirs)];
  const addsWithin = ({ added }: LineChanges, { removed }: LineChanges): boolean =>
    [...added.keys()].some((at) => removed.has(at - 1) && removed.has(at));
  const startOf = ({ removed }: LineChanges, at: number): number => {
    while (removed.has(at - 1)) at--;
    return at;
  };
  const replacement = (side: LineChanges, at: number): string =>
    JSON.stringify(side.added.get(startOf(side, at)));
  const isInBoth = (at: number): boolean => our.removed.has(at) && their.removed.has(at);
  const overlaps = [...our.removed].filter((at) => isInBoth(at) && !isInBoth(at - 1));
  return (
    overlaps.some((at) => replacement(our, at) !== replacement(their, at)) ||
    addsWithin(our, their) ||
    addsWithin(their, our)
  );
}

/** The lines that each of two sides has written. */
export interface Clash {
  ours: string;
  theirs: string;
}

/** What to show of two edits whose lines clash, or `undefined` if they merge well. */
export function clashOf(base: string, ours: string, theirs: string): Clash | undefined {
  if (!linesClash(base, ours, theirs)) return undefined;
  return { ours: addedBy(base, ours), theirs: addedBy(base, theirs) };
}

/** The lines of `text` that `base` does not have. */
export function addedBy(base: string, text: string): string {
  const known = new Set(linesOf(base));
  return linesOf(text)
    .filter((line) => !known.has(line))
    .join('\n');
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

function changesTo(lines: string[], text: string): LineChanges {
  const changes: LineChanges = { removed: new Set(), added: new Map() };
  let at = 0;
  // New lines stand where the lines that they replace began.
  let changeStart = 0;
  for (const { added, removed, value } of diffArrays(lines, linesOf(text))) {
    if (added) {
      changes.added.set(changeStart, [...(changes.added.get(changeStart) ?? []), ...value]);
    } else if (removed) {
      for (const end = at + value.length; at < end; at++) changes.removed.add(at);
    } else {
      at += value.length;
      changeStart = at;
    }
  }
  return changes;
}

/** The lines of both in their order, and once those that both have. */
function union(ours: string[] = [], theirs: string[] = []): string[] {
  return diffArrays(ours, theirs).flatMap(({ value }) => value);
}
