import { eolOf, isUnclosed, withAncestors, withDescendants, type Block } from './blocks';
import { joinBlocks } from './compose';
import { endsInColon } from './labels';
import { pins, readingOf, type Part, type Reading } from './roles';
import { wordsOf } from './shorten';

/* A rule is a prohibition or a pinned block. Only the user may take one away. */

/** What "Make a ticket" adds to an item. */
const ticketNote = / \((?:ticket|티켓|チケット) [^\s()]+\)/g;

export function rulesIn({ parts }: Reading): Block[] {
  return parts.filter(isRule).map(({ block }) => block);
}

/**
 * The rules that `after` lacks, rewords, adds to, or has where they no longer bind. Ticking, pinning
 * or moving one, or making a ticket of it, is none of these.
 */
export function lostRules(before: Reading, after: string): Block[] {
  return before.parts.some(isRule) ? missingFrom(readingOf(after), before) : [];
}

/**
 * The lost rules, and those with a new line nested below them, which may be an exception.
 * `before` must be the whole file: an excerpt does not tell which lines are new.
 */
export function weakenedRules(before: Reading, after: string): Block[] {
  if (!before.parts.some(isRule)) return [];
  const now = readingOf(after);
  const known = new Set(rulesIn(before).map(flat));
  const isKnown = (block: Block): boolean => formsOf(block).some((words) => known.has(words));
  const nested = new Set(rulesIn(before).flatMap(({ children }) => children.map(unpinned)));
  // Below "Never these:", a new line forbids more.
  const qualified = rulesIn(now).filter(
    (rule) =>
      rule.kind === 'item' &&
      !endsInColon(rule.plain) &&
      isKnown(rule) &&
      rule.children.some((child) => !nested.has(unpinned(child))),
  );
  return [...missingFrom(now, before), ...qualified];
}

function missingFrom(now: Reading, before: Reading): Block[] {
  const kept = new Set(rulesIn(now).flatMap(formsOf));
  // Making a prohibition of a block puts it on one line with all that hangs on it.
  const joined = new Set(
    before.blocks
      .filter(({ kind, children }) => kind !== 'heading' && children.length > 0)
      .map(withDescendants)
      .filter((blocks) => kept.has(blocks.map(flat).join(' ')))
      .flat(),
  );
  // Of long prose, distilling leaves the sentences that forbid.
  const isKept = ({ block, short }: Part): boolean =>
    kept.has(flat(block)) ||
    joined.has(block) ||
    (short !== undefined && kept.has(flat({ kind: block.kind, text: short })));
  return before.parts.filter((part) => isRule(part) && !isKept(part)).map(({ block }) => block);
}

/** Some blocks as written, below the headings and lead-ins that they hang on. */
export function excerptOf(blocks: readonly Block[]): string {
  return written(blocks.flatMap(withAncestors), '\n');
}

/** Puts each lost rule back under its heading, which comes back too if need be. All else stays. */
export function withRulesBack(before: Reading, text: string): string {
  const lost = lostRules(before, text);
  if (lost.length === 0) return text;
  const now = readingOf(text);
  const eol = eolOf(text);
  const lastFirst = [...placesOf(lost, before, now)].sort(([a], [b]) => b - a);
  return lastFirst.reduce((whole, [at, blocks]) => {
    const [above, below] = [whole.slice(0, at), whole.slice(at)];
    const start = at > now.lead.length ? above.replace(/(?<![\r\n])[\r\n]*$/, eol + eol) : above;
    return start + written(blocks, eol) + (below && eol) + below;
  }, text);
}

/** The lost rules and what they hang on, by the offset at which they go back. */
function placesOf(lost: Block[], before: Reading, now: Reading): Map<number, Block[]> {
  const headings = now.parts.filter(({ block }) => block.kind === 'heading');
  const sections = new Map(headings.map((part) => [sectionOf(part), part.block]));
  const homeOf = ({ id, kind }: Block): Block | undefined => {
    const part = before.parts[id];
    return part && kind === 'heading' ? sections.get(sectionOf(part)) : undefined;
  };
  const title = headings.find(({ role }) => role === 'frame')?.block;
  const ends = now.blocks.filter((block) => block.kind === 'heading' || isUnclosed(block));
  const endAfter = new Map([undefined, ...ends].map((block, at) => [block, ends[at]?.start]));

  const places = new Map<number, Block[]>();
  for (const rule of lost) {
    const line = withAncestors(rule);
    const survivor = line.find(homeOf);
    const home = survivor ? homeOf(survivor) : title;
    // At the end of the section's own text, so that a heading which comes back takes none of it.
    const at = endAfter.get(home) ?? now.text.length;
    const blocks = places.get(at) ?? [];
    blocks.push(...(survivor ? line.slice(0, line.indexOf(survivor)) : line));
    places.set(at, blocks);
  }
  return places;
}

/** Equal for two headings under which a block means the same. */
function sectionOf({ block, role, setting }: Part): string {
  return role === 'frame' ? setting : `${setting} ${block.level} ${flat(block)}`;
}

function isRule({ role, block }: Part): boolean {
  return (role === 'prohibition' || role === 'pinned') && block.kind !== 'heading';
}

function flat(block: Pick<Block, 'kind' | 'text'>): string {
  return wordsOf(block).replace(ticketNote, '');
}

function unpinned(block: Block): string {
  return flat(block).replace(pins, '');
}

/** The rules that a block keeps: itself, and what it was before it was pinned. */
function formsOf(block: Block): string[] {
  return [flat(block), unpinned(block)];
}

/** Each block once, in the order of their text. */
function written(blocks: Block[], eol: string): string {
  const inOrder = [...new Set(blocks)].sort((a, b) => a.id - b.id);
  return `${joinBlocks(inOrder, '\n').trimEnd()}\n`.replace(/\r\n?|\n/g, eol);
}
