import { onOneLine } from '../../base/excerpt';
import type { Block } from './blocks';
import { isProhibition } from './forbidding';
import { endsInColon } from './labels';
import { sectionMark } from './sections';
import { plainOf } from './size';
import { isMarkedOpen } from './unfinished';
import { languageOf } from './wording';

/** A block of this length is a note. A longer one is prose, which may hold a rule in passing. */
export const noteLength = 300;

const itemMarker = /^\s*(?:(?:[-*+]|\d+[.)])[^\S\r\n]+|[・•ㆍ][^\S\r\n]*)(?:\[[ xX]\][ \t]+)?/;
const sentenceEnd =
  /(?<=[^\d\s][.!?][*_)"]{0,3})\s+(?![a-z\s])|(?<=[。！？])\s*|(?<=[가-힣\u1160-\u11FF])[ \t]*[\r\n]\s*/g;

/** An item's indentation, bullet and checkbox. Empty for any other block. */
export function markerOf({ kind, text }: Pick<Block, 'kind' | 'text'>): string {
  return (kind === 'item' && itemMarker.exec(text)?.[0]) || '';
}

/** A block's words on one line, in NFC, without its marker. */
export function wordsOf(block: Pick<Block, 'kind' | 'text'>): string {
  const text = block.text.slice(markerOf(block).length);
  const bare =
    block.kind === 'heading'
      ? text.replace(/^\s*#+|[\r\n][-=\s]+$/g, '').replace(sectionMark, '')
      : text;
  return onOneLine(bare).normalize();
}

/** The start of a block as one line of about `length` characters, if that is worth the cut. */
export function oneLine(block: Block, latinLength: number): string | undefined {
  // Korean and Japanese say as much in fewer characters.
  const length = languageOf(block.plain.slice(0, 60)) === 'en' ? latinLength : latinLength * 0.6;
  const marker = markerOf(block);
  if (!isProse(block) || block.plain.length - marker.length <= length * 1.3) {
    return undefined;
  }
  const [paragraph = ''] = block.plain.slice(marker.length).split(/\n\s*(?:\n|```|~~~)/, 1);
  const words = paragraph
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return /^[\p{L}\p{N}*_"(「【[\p{Emoji}]|^`(?!``)/u.test(words) && !words.startsWith('* ')
    ? `${marker}${cut(words, length)} …`
    : undefined;
}

/** Long prose cut down to its opening words and, word for word, the sentences that must stay. */
export function bindingSentences(block: Block): string | undefined {
  if (!isProse(block) || block.plain.length <= noteLength) return undefined;
  const marker = markerOf(block);
  const body = block.text.slice(marker.length);
  // Only plain prose can lose sentences and remain the same kind of block.
  if (/\n\s*(?:\n|[-*+>|#]\s|```|~~~|\d+[.)]\s)/.test(block.plain)) return undefined;
  if (block.plain.endsWith('…')) return undefined;
  const sentences = body.trimEnd().split(sentenceEnd).filter(Boolean);
  const binding = sentences.filter(
    (one) => isProhibition(plainOf(one), false) || isMarkedOpen(plainOf(one)),
  );
  // "Never do this:" binds what follows it, too.
  if (binding.length === 0 || binding.some(endsInColon)) return undefined;
  const [first = ''] = sentences;
  const opening = first === binding[0] ? [] : [cut(first.normalize().replace(/\s+/g, ' '), 70)];
  const short = `${marker}${[...opening, ...binding].join(' … ')} …`;
  return plainOf(short).length < block.plain.length * 0.75 ? short : undefined;
}

function isProse({ kind, children }: Block): boolean {
  return kind === 'item' || (kind === 'paragraph' && children.length === 0);
}

/** Cuts at the end of a sentence, else of a clause or word, and leaves no markup open. */
export function cut(words: string, length: number): string {
  const characters = Array.from(words);
  if (characters.length <= length) return words;
  const head = characters.slice(0, length).join('');
  const lastEnd = (pattern: RegExp): number | undefined =>
    [...head.matchAll(pattern)].findLast(({ index }) => index > head.length * 0.45)?.index;
  const end = lastEnd(sentenceEnd) ?? lastEnd(/[,;:、]\s?| [—(]|（/g) ?? lastEnd(/\s/g);
  let line = head
    .slice(0, end)
    .replace(/(?<=.)\[[^\]]*(?:\]\([^)]*)?$/, '')
    .trimEnd();
  for (const mark of ['`', '**', '~~']) {
    if (line.split(mark).length % 2 === 0) line += mark;
  }
  return line;
}
