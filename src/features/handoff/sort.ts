import { withAncestors, type Block } from './blocks';
import type { Piece } from './compose';
import { isPast } from './past';
import { binding, type Fate, type Part, type Reading } from './roles';
import { headingFor, markedSection, sections, type Section } from './sections';
import { noteLength, wordsOf } from './shorten';
import { languageOf, phrases } from './wording';

/** Where blocks were put, by their ids. What is not named goes where its role says. */
export type Sorting = Record<number, Section>;

/** The section of each block, by its id. The title and the date have none, and stay on top. */
export function sectionsOf(reading: Reading, sorting: Sorting): (Section | undefined)[] {
  const found: (Section | undefined)[] = [];
  const wanted: (Section | undefined)[] = [];
  for (const part of reading.parts) {
    const { id, parent } = part.block;
    wanted[id] = sorting[id] ?? (parent && wanted[parent.id]);
    // A table, and an item with those nested in it, move as one.
    if (parent?.kind === 'item' || parent?.kind === 'table-head') found[id] = found[parent.id];
    else found[id] = isOnTop(reading, part) ? undefined : sectionFor(part, wanted[id]);
  }
  return found;
}

/** The blocks that stay, in the five sections. `render` gives the pieces of one section. */
export function sortedPieces(
  reading: Reading,
  sorting: Sorting,
  fates: readonly Fate[],
  render: (parts: Part[], fates: Fate[]) => Piece[],
): Piece[] {
  const { parts } = reading;
  const words = phrases[languageOf(reading.text)];
  const homes = sectionsOf(reading, sorting);
  const stays = ({ id }: Block): boolean => fates[id] !== 'archive';
  /** A heading or lead-in goes wherever something below it does. */
  const onlyLeads = ({ kind, children }: Block): boolean =>
    kind !== 'item' && kind !== 'table-head' && children.some(stays);
  const top = parts.filter(({ block }) => !homes[block.id]);

  const piecesIn = (section: Section): Piece[] => {
    const name = words.sections[section];
    const isNeedless = (block: Block): boolean =>
      !homes[block.id] ||
      (block.kind === 'heading' && (!!markedSection(block.plain) || wordsOf(block) === name));
    const lineOf = (block: Block): Block[] => withAncestors(block).filter((b) => !isNeedless(b));
    const depthOf = (block: Block): number =>
      lineOf(block).filter(({ kind }) => kind === 'heading').length;

    const own = reading.blocks.filter((block) => homes[block.id] === section && !onlyLeads(block));
    const shown = new Set(own.filter(stays).flatMap(lineOf));
    const listed = new Set([...own, ...shown]);
    const isHeaded = ({ block }: Part): number => Math.min(1, depthOf(block));
    const pieces = render(
      // What has no heading goes first, or it would fall under another's.
      parts.filter(({ block }) => listed.has(block)).sort((a, b) => isHeaded(a) - isHeaded(b)),
      reading.blocks.map((block) => (shown.has(block) ? (fates[block.id] ?? 'keep') : 'archive')),
    );
    const lowered = (piece: Piece): Piece => {
      if (piece.from?.kind !== 'heading') return piece;
      const hashes = '#'.repeat(Math.min(6, 2 + depthOf(piece.from)));
      return { ...piece, text: `${hashes} ${wordsOf(piece.from)}`.trimEnd() };
    };
    return [{ kind: 'heading', text: headingFor(section, name) }, ...pieces.map(lowered)];
  };
  return [...render(top, [...fates]), ...sections.flatMap(piecesIn)];
}

function isOnTop({ dateline }: Reading, { block, role }: Part): boolean {
  if (role !== 'frame') return false;
  const isAboveSections = !block.parent || (block.parent.level === 1 && !block.parent.parent);
  const isAlone =
    ['paragraph', 'item'].includes(block.kind) && block.level === 0 && block.children.length === 0;
  if (block.kind === 'heading' || block.kind === 'front-matter') return true;
  return isAlone && (isAboveSections || block === dateline?.block);
}

/** What binds by its heading must bind as much in its new place, and a lesson never becomes past. */
function sectionFor(part: Part, wanted: Section | undefined): Section {
  const { role, setting, floor, block } = part;
  if (setting === 'prohibition') return 'rules';
  if (role === 'open' || (setting === 'open' && binding.has(role))) return 'open';
  const isLesson = role === 'lesson' || role === 'caution';
  if (wanted && !(wanted === 'log' && isLesson && floor !== 'archive')) return wanted;
  if (isLesson) return 'lessons';
  if (role === 'prohibition' && block.plain.length <= noteLength) return 'rules';
  if (isPast(part) || setting === 'log') return 'log';
  return setting === 'open' ? 'open' : 'state';
}
