import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { searchForm } from '../../base/unicode';

/** What to look for, folded. A passage must hold every term; one with the whole phrase ranks first. */
export interface Query {
  /** Longest first, as that is likely the rarest. */
  terms: [string, ...string[]];
  phrase: string;
}

/** Text on one line, with no difference left of letter case, width, composition or spacing. */
export function fold(text: string): string {
  return searchForm(text)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(/[‘’“”ς]/g, (letter) => plain[letter] ?? letter);
}

const plain: Record<string, string> = { '‘': "'", '’': "'", '“': '"', '”': '"', ς: 'σ' };

/** Words are matched anywhere in the text, as Korean and Japanese need. Quotes keep words together. */
export function parseQuery(text: string): Query {
  const parts = Array.from(fold(text).matchAll(/"([^"]+)"|[^\s"]+/g), ([word, quoted]) =>
    (quoted ?? word).trim(),
  ).filter(Boolean);
  const [first, ...rest] = [...new Set(parts)].sort((a, b) => b.length - a.length);
  if (first === undefined) throw new InputError(t('Give some words to search for.'));
  return { terms: [first, ...rest], phrase: parts.join(' ') };
}

const lead = 80;
const trail = 160;

/** The exact words around the match. */
export function excerptOf(text: string, { terms, phrase }: Query): string {
  const folded = fold(text);
  const sought = folded.includes(phrase) ? phrase : terms[0];
  const at = Math.max(0, folded.indexOf(sought));
  const start = wholeLetter(text, unfoldedIndex(text, at) - lead);
  const end = wholeLetter(text, unfoldedIndex(text, at + sought.length) + trail);
  return (start > 0 ? '…' : '') + text.slice(start, end).trim() + (end < text.length ? '…' : '');
}

/** Where in `text` the character lies that has this index once folded. */
function unfoldedIndex(text: string, index: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (fold(text.slice(0, middle + 1)).length > index) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The nearest index in `text` that does not split a surrogate pair. */
export function wholeLetter(text: string, index: number): number {
  const inside = Math.min(Math.max(0, index), text.length);
  return /[\uDC00-\uDFFF]/.test(text.charAt(inside)) ? inside + 1 : inside;
}
