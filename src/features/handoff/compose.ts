import { eolOf, headingOf, isUnclosed, linesOf, type Block } from './blocks';
import { endsInDayLabel } from './labels';
import { indexMark, isCutMark, type Fate, type Part, type Reading, type Role } from './roles';
import { cut, markerOf, wordsOf } from './shorten';
import { countCharacters, roomTakenBy } from './size';
import { sortedPieces, type Sorting } from './sort';
import { languageOf, phrases } from './wording';

/** What becomes of each block, by its id. A summary takes the place of the rule's short form. */
export interface Plan {
  fates: Fate[];
  summaries: Record<number, string>;
  /** With this, what stays is sorted into the five sections. */
  sorting?: Sorting;
}

/** A block as it stands in the result. The index, and the marks of cuts, have no `from`. */
export interface Piece {
  from?: Block;
  kind: Block['kind'];
  text: string;
}

export interface Composition {
  text: string;
  pieces: Piece[];
  /** For each line of `text`, the line that it was, or -1 for a new one. */
  origins: number[];
  /** What goes to the archive, under its headings. Empty if nothing leaves. */
  leaving: string;
}

/** Where the index points, and the size that the result should not pass for its sake. */
export interface IndexSpec {
  archiveName: string;
  budget: number;
}

export const indexShare = 0.05;
/** A desk acts on these, so it must be told where some have left. */
const actedOn: ReadonlySet<Role> = new Set(['current', 'decision', 'reference']);

/** Raises every block that a staying one hangs on, so that nothing stays without its context. */
export function withContext({ blocks }: Reading, wanted: readonly Fate[]): Fate[] {
  const fates = [...wanted];
  for (const { id, parent } of blocks.toReversed()) {
    if (parent && fates[id] !== 'archive' && fates[parent.id] === 'archive')
      fates[parent.id] = 'keep';
  }
  return fates;
}

export function compose(reading: Reading, plan: Plan, index?: IndexSpec): Composition {
  const eol = eolOf(reading.text);
  const fates = withContext(reading, plan.fates);
  const { sorting } = plan;
  const leaves =
    !!sorting ||
    reading.parts.some(({ role, block }) => role !== 'index' && fates[block.id] !== 'keep');
  const isReindexed = leaves && index !== undefined;
  for (const { role, block } of reading.parts) {
    const isRewritten = block.kind === 'row' ? leaves : isReindexed;
    if (role === 'index') fates[block.id] = isRewritten ? 'archive' : 'keep';
    else if (sorting && block.kind === 'rule') fates[block.id] = 'archive';
  }

  const render = (parts: Part[], shown: Fate[]): Piece[] => {
    const marks = isReindexed ? marksOfCutSections(reading.text, parts, shown) : undefined;
    return parts.flatMap((part) => [
      ...piecesOf(part, shown[part.block.id], plan.summaries[part.block.id]),
      ...markOfCutTable(part.block, shown),
      ...(marks?.get(part.block) ?? []),
    ]);
  };
  const pieces = sorting
    ? sortedPieces(reading, sorting, fates, render)
    : render(reading.parts, fates);
  if (isReindexed) {
    const room = index.budget - roomTakenBy(join(reading.lead, pieces, eol).text, index.budget);
    const text = indexLine(reading, fates, index, room);
    pieces.splice(placeOfIndex(pieces), 0, { kind: 'quote', text });
  }

  // Sorting rewrites the headings, so the archive gets them as they were.
  const isIntact = ({ id, kind }: Block): boolean =>
    fates[id] === 'keep' && !(sorting && kind === 'heading');
  const gone = withContext(
    reading,
    reading.blocks.map((block) => (isIntact(block) ? 'archive' : 'keep')),
  );
  const leaving = reading.blocks.filter(({ id }) => gone[id] === 'keep');
  return { ...join(reading.lead, pieces, eol), pieces, leaving: joinBlocks(leaving, eol) };
}

/** Blocks as written, set apart so that each remains what it was. */
export function joinBlocks(blocks: readonly Block[], eol: string): string {
  return join('', blocks.map(whole), eol).text;
}

/** The last row of a table that has lost others, in the language of its head. */
export function cutRow(head: string): string {
  return `| … ${phrases[languageOf(head)].cutRows} ${indexMark} |`;
}

function piecesOf({ block, short }: Part, fate?: Fate, summary?: string): Piece[] {
  if (fate === 'archive') return [];
  if (fate === 'keep') return [whole(block)];
  const text = summary === undefined ? (short ?? block.text) : `${markerOf(block)}${summary} …`;
  return [{ from: block, kind: block.kind === 'item' ? 'item' : 'paragraph', text }];
}

/** Without it, a desk would take the rows that stay for the whole table. */
function markOfCutTable(block: Block, fates: Fate[]): Piece[] {
  const head = block.parent;
  if (head?.kind !== 'table-head' || block !== head.children.at(-1)) return [];
  const hasLeft = ({ id }: Block): boolean => fates[id] === 'archive';
  const isCut = !hasLeft(head) && head.children.some(hasLeft);
  return isCut ? [{ kind: 'row', text: cutRow(head.text) }] : [];
}

/** Without one, a desk would take the first two steps for the whole procedure. By the block that each follows. */
function marksOfCutSections(text: string, parts: Part[], fates: Fate[]): Map<Block, Piece[]> {
  const ends = new Map<Block | undefined, Block>();
  const cutSections = new Set<Block | undefined>();
  for (const { block, role } of parts) {
    if (block.kind === 'heading') continue;
    const heading = headingOf(block);
    // An unclosed fence or element would swallow the mark.
    if (block.kind !== 'html' && !isUnclosed(block)) ends.set(heading, block);
    const isMissed =
      isCutMark(block) || (actedOn.has(role) && !['row', 'rule'].includes(block.kind));
    if (isMissed && fates[block.id] === 'archive') cutSections.add(heading);
  }
  const words = phrases[languageOf(text)].cutSection;
  const marks = new Map<Block, Piece[]>();
  for (const [heading, end] of ends) {
    if (!heading || !cutSections.has(heading) || fates[heading.id] === 'archive') continue;
    marks.set(end, [{ kind: 'quote', text: `> … ${words} ${indexMark}` }]);
  }
  return marks;
}

function whole(block: Block): Piece {
  return { from: block, kind: block.kind, text: block.text };
}

/** Near the top, so that what is appended to the file later never lands in it. */
function placeOfIndex(pieces: Piece[]): number {
  const first = pieces.findIndex(({ kind }) => kind !== 'front-matter');
  if (first < 0) return pieces.length;
  const isTitle = pieces[first]?.kind === 'heading' && pieces[first].from?.level === 1;
  return isTitle ? first + 1 : first;
}

function indexLine(reading: Reading, fates: Fate[], index: IndexSpec, room: number): string {
  const label = index.archiveName.replace(/[[\]]/g, '\\$&');
  const target = index.archiveName.replace(/[ ()%]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  const earlier = reading.parts
    .find(({ role, block }) => role === 'index' && block.kind === 'quote' && !isCutMark(block))
    ?.block.text.split(':', 1)[0];
  const words = phrases[languageOf(earlier ?? reading.text)].index;
  const pointer = `> ${words}: [${label}](${target})`;
  const topics = topicsThatLeft(reading, fates);
  let left = Math.min(room - countCharacters(pointer + indexMark) - 20, index.budget * indexShare);
  const named = topics.filter((topic) => (left -= countCharacters(topic) + 3) >= 0);
  if (named.length === 0) return `${pointer} ${indexMark}`;
  const more = topics.length - named.length;
  return `${pointer} — ${named.join(' · ')}${more > 0 ? ` (+${more})` : ''} ${indexMark}`;
}

/** The sections that left whole, outermost first. A log is named once, by its two ends. */
function topicsThatLeft({ parts }: Reading, fates: Fate[]): string[] {
  const hasLeft = (block: Block | undefined): boolean => !!block && fates[block.id] === 'archive';
  const sections = parts.filter(
    ({ block }) => block.kind === 'heading' && hasLeft(block) && !hasLeft(block.parent),
  );
  const titleOf = ({ block }: Part): string =>
    cut(wordsOf(block).replace(/^[^\p{L}\p{N}]+|@/gu, ''), 48);
  const entries = sections.filter(({ role }) => role === 'log').sort((a, b) => b.age - a.age);
  const ends = entries.filter((_, at) => at === 0 || at === entries.length - 1).map(titleOf);
  const others = sections.filter(({ role }) => role !== 'log');
  const titles = others.sort((a, b) => a.block.level - b.block.level).map(titleOf);
  return [...new Set([ends.join(' ~ '), ...titles])].filter(Boolean);
}

function join(lead: string, pieces: Piece[], eol: string): Pick<Composition, 'text' | 'origins'> {
  let text = lead;
  const origins = linesOf(lead.replace('\uFEFF', '')).map((_, line) => line);
  for (const [at, piece] of pieces.entries()) {
    const { from } = piece;
    const gap = gapBetween(piece, pieces[at + 1], eol);
    const isWhole = piece.text === from?.text;
    const ownLines = isWhole ? linesOf(piece.text).length : 0;
    for (const line of linesOf(piece.text + gap).keys()) {
      origins.push(isWhole && (line < ownLines || gap === from.gap) ? from.line + line : -1);
    }
    text += piece.text + gap;
  }
  return { text, origins };
}

/** Blocks that were not neighbours get what it takes for each to remain what it was. */
function gapBetween(piece: Piece, next: Piece | undefined, eol: string): string {
  const [above, below] = [piece.from, next?.from];
  if (!next) return above?.gap === '' ? '' : eol;
  const areItems = piece.kind === 'item' && next.kind === 'item';
  if (above && below?.id === above.id + 1) {
    // With no blank line above, a day label may be a block of its own only while its list follows.
    const isTight = linesOf(above.gap).length === 1;
    const isRunIn =
      isTight && (below.headsDay ? above.kind !== 'heading' : isUnderlined(above, below));
    const areWhole = piece.text === above.text && next.text === below.text;
    if (areItems || (areWhole && !isRunIn)) return above.gap;
  }
  if (next.kind === 'row') return eol;
  const isIndented = /^(?: {2}|\t)/.test(next.text) && below?.level === 0;
  const isSameList = areItems && above?.level === 0 && /^\s/.test(piece.text);
  if (isIndented && !isSameList && (piece.kind === 'item' || piece.kind === 'code')) {
    return `${eol}${eol}<!-- -->${eol}${eol}`;
  }
  // Only "1." may follow a line of text directly.
  const startsList = below?.parent === above && /^\s*\d/.test(next.text);
  return areItems && !startsList && !endsInDayLabel(piece.text) ? eol : eol + eol;
}

/** Once it stands by itself, a line of text with `---` right below it is a heading. */
function isUnderlined(above: Block, below: Block): boolean {
  return above.kind === 'paragraph' && below.kind === 'rule';
}
