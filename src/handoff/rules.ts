import { eolOf, isUnclosed, type Block } from './blocks';
import { joinBlocks } from './compose';
import { readingOf, type Part, type Reading } from './roles';
import { wordsOf } from './shorten';

/* A rule is a prohibition or a pinned block. Only the user may take one away. */

/** Each search reads all the rules. Past this many, a rule that has changed at all counts as lost. */
const maxSearches = 1000;

export function rulesIn({ parts }: Reading): Block[] {
  return parts.filter(isRule).map(({ block }) => block);
}

/** The rules that `after` lacks, rewords, or has where they no longer bind. Ticking one is none of these. */
export function lostRules(before: Reading, after: string): Block[] {
  const rules = before.parts.filter(isRule);
  if (rules.length === 0) return [];
  const kept = new Set(rulesIn(readingOf(after)).map(flat));
  // Of long prose, distilling leaves the sentences that forbid.
  const forms = ({ block, short = block.text }: Part): string[] => [
    flat(block),
    flat({ kind: block.kind, text: short }),
  ];
  const changed = rules.filter((rule) => !forms(rule).some((words) => kept.has(words)));
  // A rule may have been added to, or joined to another.
  const all = changed.length <= maxSearches ? [...kept].join(' ') : '';
  return changed
    .filter((rule) => !forms(rule).some((words) => all.includes(words)))
    .map(({ block }) => block);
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
  return wordsOf(block).normalize();
}

function withAncestors(block: Block): Block[] {
  return block.parent ? [block, ...withAncestors(block.parent)] : [block];
}

/** Each block once, in the order of their text. */
function written(blocks: Block[], eol: string): string {
  const inOrder = [...new Set(blocks)].sort((a, b) => a.id - b.id);
  return `${joinBlocks(inOrder, '\n').trimEnd()}\n`.replace(/\r\n?|\n/g, eol);
}
