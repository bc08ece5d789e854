import { linesClash, mergeLines } from '../../base/merge';
import { lineEndOf } from '../../base/line-ends';

const utf8Bom = '\xEF\xBB\xBF';
/** No byte reads as this letter, so it can stand in for a carriage return. */
const keptReturn = '\u0100';

/**
 * Makes in `current` the edit that leads from `base` to `wanted`. Gives `undefined` where both changed
 * the same lines, or one is no text. A change of all line ends, or of the BOM, clashes with nothing.
 */
export function merge(base: Buffer, current: Buffer, wanted: Buffer): Buffer | undefined {
  if ([base, current, wanted].some((bytes) => bytes.includes(0))) return undefined;
  const sides = [textOf(base), textOf(wanted), textOf(current)] as const;
  const [common, ours, theirs] = sides;
  const newest = (part: 'bom' | 'lineEnd'): string =>
    theirs[part] === common[part] ? ours[part] : theirs[part];
  // Unless one side converted the file, each line keeps its end: a cell of Excel's CSV has bare ones.
  const isConverted = sides.some(({ lineEnd }) => lineEnd !== common.lineEnd);
  const [from = '', to = '', now = ''] = sides.map(({ text }) =>
    isConverted ? text : text.replaceAll('\r', keptReturn),
  );
  if (linesClash(from, to, now)) return undefined;
  const merged = mergeLines(from, to, now);
  const text = isConverted
    ? merged.replace(/\r?\n/g, newest('lineEnd'))
    : merged.replaceAll(keptReturn, '\r');
  return Buffer.from(newest('bom') + text, 'latin1');
}

/** Read as Latin-1, so that text in any encoding comes back byte for byte. */
function textOf(bytes: Buffer): { bom: string; text: string; lineEnd: string } {
  const whole = bytes.toString('latin1');
  const bom = whole.startsWith(utf8Bom) ? utf8Bom : '';
  return { bom, text: whole.slice(bom.length), lineEnd: lineEndOf(whole) };
}
