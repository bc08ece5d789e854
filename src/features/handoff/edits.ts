import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { onOneLine } from '../../base/excerpt';
import { withoutBom } from '../../base/text';
import { spellingsOf, caseless } from '../../base/unicode';
import { endOf, eolOf, isUnclosed, pinComment, withDescendants, type Block } from './blocks';
import { withDay } from './dates';
import { isCutMark, pinMark, pins, readingOf, type Reading } from './roles';
import { markedSection } from './sections';
import { markerOf, wordsOf } from './shorten';
import { forbidsWhatFollows, languageOf, phrases, topicOf, type Language } from './wording';

/* Each edit is a function from text to text, and changes only the bytes that it means to. */

export type ItemKind = 'prohibition' | 'open' | 'finished' | 'lesson';

export function newHandoff(title: string, day: string, language: Language): string {
  const words = phrases[language];
  const sections = [words.prohibition, words.open, words.finished].map((name) => `## ${name}`);
  return `${[`# ${onOneLine(title)}`, `${words.updated}: ${day}`, ...sections].join('\n\n')}\n`;
}

/** Adds items at the end of their section, which is made if need be. None is ever added twice. */
export function withItems(reading: Reading, section: ItemKind, wanted: readonly string[]): string {
  const { text, parts } = reading;
  const eol = eolOf(text);
  const known = new Set(
    parts.filter(({ role }) => role === section).map(({ block }) => keyOf(wordsOf(block))),
  );
  const items = wanted
    .map(bareItem)
    .filter((item) => !known.has(keyOf(item)) && known.add(keyOf(item)));
  if (items.length === 0) return text;
  const box = { open: '[ ] ', finished: '[x] ', prohibition: '', lesson: '' }[section];
  const lines = items.map((item) => `- ${box}${item}`).join(eol);

  const heading = parts.find(
    ({ block, setting, age }) =>
      block.kind === 'heading' && setting === section && age === 0 && isHeadingFor(section, block),
  )?.block;
  if (heading) {
    const own = heading.children.filter(({ kind }) => kind !== 'heading').flatMap(withDescendants);
    const last = own.findLast((block) => !isTrailer(block, reading)) ?? heading;
    return inserted(text, last, (last.kind === 'item' ? eol : eol + eol) + lines);
  }

  const sections = reading.blocks.filter(({ kind, level }) => kind === 'heading' && level > 1);
  const hashes = '#'.repeat(sections[0]?.level ?? 2);
  const name = phrases[languageOf(text.slice(0, 2000) + items.join(' '))][section];
  const whole = `${hashes} ${name}${eol}${eol}${lines}`;
  // What binds the desk goes above the history, and the rest below.
  const next = section === 'prohibition' || section === 'open' ? sections[0] : undefined;
  const last = reading.blocks
    .slice(0, next?.id)
    .findLast((block) => !isUnclosed(block) && !isInFooter(block, reading));
  if (last) return inserted(text, last, eol + eol + whole);
  const rest = text.slice(reading.lead.length);
  return reading.lead + whole + eol + (rest && eol + rest);
}

function isHeadingFor(section: ItemKind, heading: Block): boolean {
  const title = wordsOf(heading);
  // Under "Rules", "Orders over $500" would read as an order.
  if (markedSection(heading.plain)) return section !== 'prohibition';
  return topicOf(title) === section && (section !== 'prohibition' || forbidsWhatFollows(title));
}

/** Ticks an item, and leaves it where it is. */
export function withDone(text: string, block: Block): string {
  const marker = markerOf(block);
  const ticked = `${marker.replace(/\[.\][ \t]+$/, '')}[x] `;
  const words = block.text
    .slice(marker.length)
    .replace(/^(?:\[[\u3000~/]?\]|[☐□⬜⏳🚧]\uFE0F?|TODO:)\s*/u, '');
  return text.slice(0, block.start) + ticked + words + text.slice(endOf(block));
}

export function withPin(text: string, block: Block): string {
  const lead =
    block.kind === 'heading'
      ? /^\s*#*\s*/.exec(block.text)?.[0]
      : block.kind === 'row'
        ? /^\s*\|?\s*/.exec(block.text)?.[0]
        : markerOf(block);
  const takesMark = ['heading', 'item', 'paragraph', 'row'].includes(block.kind);
  const at = block.start + (takesMark ? (lead?.length ?? 0) : 0);
  const eol = eolOf(text);
  return text.slice(0, at) + (takesMark ? `${pinMark} ` : pinComment + eol + eol) + text.slice(at);
}

export function withoutPin(text: string, block: Block): string {
  if (block.text.trim() === pinComment)
    return text.slice(0, block.start) + text.slice(endOf(block) + block.gap.length);
  const bare = block.text.replaceAll(pins, '');
  return text.slice(0, block.start) + bare + text.slice(endOf(block));
}

/** A block with all that hangs on it, as written. */
export function textOf(text: string, block: Block): string {
  return text.slice(block.start, endOf(withDescendants(block).at(-1) ?? block));
}

/** Takes a block out, with all that hangs on it. */
export function without({ text, blocks }: Reading, block: Block): string {
  const last = withDescendants(block).at(-1) ?? block;
  const previous = blocks[block.id - 1];
  // The wider of the two gaps stays, so that a list keeps its distance from what is around it.
  if (previous && (previous.gap.length < last.gap.length || last === blocks.at(-1))) {
    return text.slice(0, endOf(previous)) + text.slice(endOf(last));
  }
  return text.slice(0, block.start) + text.slice(endOf(last) + last.gap.length);
}

/** A block's words, with those of all that hangs on it, on one line. */
export function allWordsOf(block: Block): string {
  return withDescendants(block).map(wordsOf).join(' ');
}

/** Takes an item or a paragraph away, with what hangs on it, and makes a prohibition of `words`. */
export function asProhibition(reading: Reading, block: Block, words = allWordsOf(block)): string {
  return withItems(readingOf(without(reading, block)), 'prohibition', [words]);
}

/** Settles merge conflicts by keeping what both sides wrote, which suits notes that only grow. */
export function withBothSides(text: string): string {
  const conflict = /^<{7}.*\r?\n([^]*?)(?:^\|{7}[^]*?)?^={7}\r?\n([^]*?)^>{7}.*(?:\r?\n|$)/gm;
  return text.replace(conflict, '$1$2');
}

export function withFenceClosed(text: string, block: Block): string {
  const [fence = '```'] = /[`~]+/.exec(block.text) ?? [];
  const at = block.start + block.text.search(/\r?\n[ \t]*\r?\n|$/);
  return text.slice(0, at) + eolOf(text) + fence + text.slice(at);
}

/** Sets the handoff's own "Last updated" date, if it has one. */
export function withDate({ text, dateline }: Reading, day: string): string {
  if (!dateline) return text;
  const { at } = dateline;
  return text.slice(0, at) + text.slice(at).replace(/^.*/, (line) => withDay(line, day));
}

/** Replaces a passage that occurs exactly once. A model never sees a CR, so it writes none. */
export function withReplaced(text: string, old: string, replacement: string): string {
  const eol = eolOf(text);
  const native = (part: string): string => part.replace(/\r?\n/g, eol);
  const wanted = spellingsOf(old)
    .map(native)
    .find((form) => text.includes(form));
  if (wanted === undefined) throw new InputError(t('The handoff does not hold "{0}".', old));
  const at = text.indexOf(wanted);
  if (at !== text.lastIndexOf(wanted)) {
    throw new InputError(t('The handoff holds "{0}" more than once. Quote more of it.', old));
  }
  return text.slice(0, at) + native(replacement) + text.slice(at + wanted.length);
}

/** The same for two items that differ only in spacing, letter case or how they were saved. */
export function keyOf(words: string): string {
  return caseless(onOneLine(withoutBom(words)));
}

/** On one line, and without the bullet or box that a model may have put before it. */
export function bareItem(words: string): string {
  return onOneLine(words).replace(/^(?:[-*+] )?(?:\[[ xX]\] )?/, '');
}

/** What closes a section or the file, and so stays below a new item. */
function isTrailer(block: Block, reading: Reading): boolean {
  return (
    block.kind === 'rule' || isCutMark(block) || isUnclosed(block) || isInFooter(block, reading)
  );
}

function isInFooter({ id }: Block, { dateline }: Reading): boolean {
  return dateline?.footer !== undefined && id >= dateline.footer.id;
}

function inserted(text: string, after: Block, addition: string): string {
  const eol = eolOf(text);
  const rest = text.slice(endOf(after));
  const touchesNext = /^(?:\r\n?|\n)\S/.test(rest);
  return text.slice(0, endOf(after)) + addition + (touchesNext || !rest ? eol : '') + rest;
}
