/*
 * A Mac spells Korean and accented letters in parts (NFD), and all else spells them whole (NFC).
 * Desks makes text whole where it comes in: a desk's name in `readDefinition` and `findDesk`, a
 * handoff's words in `Block.plain` and `wordsOf`. Code past those compares with `===`. A path keeps
 * the spelling that the disk has, and is compared through `pathKey` or `isInside`.
 */

/** The ways in which a text may be stored, its own first. */
export function spellingsOf(text: string): string[] {
  return [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])];
}

/** For reading what was typed: with the usual letter, digit or sign for a full- or half-width one. */
export function plainWidth(text: string): string {
  return text.normalize('NFKC');
}

/** For searching: with no difference left of width or letter case. */
export function searchForm(text: string): string {
  return plainWidth(text).toLowerCase();
}

/** For matching names: with no difference left of composition or letter case. */
export function caseless(text: string): string {
  return text.normalize().toLowerCase();
}
