import { diffArrays } from 'diff';

/** Lines `from` up to `to` of the common text, and what one side put in their place. */
interface Hunk {
  from: number;
  to: number;
  lines: string[];
}

/** Read as Latin-1, so that text in any encoding comes back byte for byte. */
interface Text {
  bom: string;
  /** Each with its line end. */
  lines: string[];
  lineEnd: string | undefined;
}

const utf8Bom = '\xEF\xBB\xBF';
/** Texts that differ in more lines are not merged: the time grows with the square of this. */
const maxEditLength = 3000;

/**
 * Makes in `current` the edit that leads from `base` to `wanted`. Gives `undefined` where both
 * changed the same lines, or one is no text. A change of all line ends, or of the BOM, clashes with nothing.
 */
export function merge(base: Buffer, current: Buffer, wanted: Buffer): Buffer | undefined {
  if ([base, current, wanted].some((bytes) => bytes.includes(0))) return undefined;
  const [common, ours, theirs] = [textOf(base), textOf(current), textOf(wanted)];
  const [kept, made] = [hunksOf(common, ours), hunksOf(common, theirs)];
  if (!kept || !made) return undefined;

  const lineEnd = (ours.lineEnd === common.lineEnd ? theirs.lineEnd : ours.lineEnd) ?? '\n';
  const isConverted = ours.lineEnd !== undefined && ours.lineEnd !== common.lineEnd;
  const respelled = (line: string): string =>
    isConverted ? line.replace(/\r?\n$/, lineEnd) : line;
  const parts: string[][] = [];
  let taken = 0;
  for (const hunk of made) {
    if (kept.some((other) => isSameHunk(hunk, other))) continue;
    if (kept.some((other) => clash(hunk, other))) return undefined;
    const from = kept
      .filter(({ to }) => to <= hunk.from)
      .reduce((at, other) => at + other.lines.length - (other.to - other.from), hunk.from);
    parts.push(linesOf(ours, ours.lines.slice(taken, from)), linesOf(theirs, hunk.lines));
    taken = from + hunk.to - hunk.from;
  }
  const lines = [...parts, linesOf(ours, ours.lines.slice(taken))].flat();
  const ended = lines.map((line, at) =>
    at === lines.length - 1 || line.endsWith('\n') ? line : line + lineEnd,
  );
  return Buffer.from((ours.bom === common.bom ? theirs.bom : ours.bom) + ended.join(''), 'latin1');
}

function textOf(bytes: Buffer): Text {
  const text = bytes.toString('latin1');
  const bom = text.startsWith(utf8Bom) ? utf8Bom : '';
  const lines = text.slice(bom.length).split(/(?<=\n)/);
  return { bom, lines: lines.filter(Boolean), lineEnd: /\r?\n/.exec(text)?.[0] };
}

function bare(line: string): string {
  return line.replace(/\r?\n$/, '');
}

function hunksOf(base: Text, edited: Text): Hunk[] | undefined {
  const parts = diffArrays(base.lines.map(bare), edited.lines.map(bare), { maxEditLength });
  if (!parts) return undefined;
  const hunks: Hunk[] = [];
  let [inBase, inEdited] = [0, 0];
  for (const { added, removed, count } of parts) {
    const [from, start] = [inBase, inEdited];
    if (!added) inBase += count;
    if (!removed) inEdited += count;
    if (!added && !removed) continue;
    const begun = hunks.at(-1)?.to === from ? hunks.pop() : undefined;
    const lines = [...(begun?.lines ?? []), ...edited.lines.slice(start, inEdited)];
    hunks.push({ from: begun?.from ?? from, to: inBase, lines });
  }
  return hunks;
}

function isSameHunk(a: Hunk, b: Hunk): boolean {
  const contentOf = ({ lines }: Hunk): string => lines.map((line) => `${bare(line)}\n`).join('');
  return a.from === b.from && a.to === b.to && contentOf(a) === contentOf(b);
}

/** Edits of neighbouring lines do not clash, and nor do lines that both add in one place. */
function clash(a: Hunk, b: Hunk): boolean {
  return a.from < b.to && b.from < a.to;
}
