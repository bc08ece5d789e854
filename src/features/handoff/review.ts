import { t } from '@vscode/l10n';
import { withDescendants, type Block, type BlockKind } from './blocks';
import { compose, withContext, type Piece, type Plan } from './compose';
import { summaryOf, type Distillation, type Draft } from './distill';
import { isContent } from './past';
import { binding, type Fate, type Part, type Reading } from './roles';
import { sectionMark, type Section } from './sections';
import { countCharacters } from './size';
import { sectionsOf } from './sort';

/* A plan as the user sees it, and changes it. */

export interface ReviewedBlock {
  id: number;
  kind: BlockKind;
  /** Counted from 1. */
  line: number;
  /** The start of its text. */
  words: string;
  /** For a heading, with all that is below it. */
  size: number;
  /** `partly`: of a section, some stays and some leaves. */
  fate: Fate | 'partly';
  /** Where a plan that sorts puts it. */
  section?: Section;
  /** The fates that the user may give it. */
  choices: Fate[];
  reason: string;
}

/** A run of the diff. */
interface Hunk {
  change: 'same' | 'removed' | 'added';
  text: string;
}

export interface Review extends Distillation {
  blocks: ReviewedBlock[];
  result: string;
  diff: Hunk[];
}

const wordsShown = 240;
const order: Fate[] = ['archive', 'shorten', 'keep'];

export function reviewOf(draft: Draft, plan: Plan): Review {
  const { reading, index } = draft;
  const composed = compose(reading, plan, index);
  const result = composed.leaving ? composed : { ...composed, text: reading.text };
  const fates = withContext(reading, plan.fates);
  const sizes = reading.blocks.map(({ text, gap }) => countCharacters(text + gap));
  const totals = [...sizes];
  /** The blocks below which something leaves or is shortened. */
  const cut = new Set<Block>();
  for (const { block, role } of reading.parts.toReversed()) {
    const { id, kind, parent } = block;
    if (!parent) continue;
    totals[parent.id] = (totals[parent.id] ?? 0) + (totals[id] ?? 0);
    const isListed = role !== 'index' && kind !== 'rule';
    if (cut.has(block) || (isListed && fates[id] !== 'keep')) cut.add(parent);
  }
  const homes = plan.sorting ? sectionsOf(reading, plan.sorting) : [];
  /** A heading is said to go somewhere only if all below it does. */
  const sectionOf = (block: Block): Section | undefined => {
    if (!plan.sorting || block.kind !== 'heading') return homes[block.id];
    const below = withDescendants(block).filter(isContent);
    const [only, other] = new Set(below.map(({ id }) => homes[id]));
    return other ? undefined : only;
  };

  const blocks = reading.parts
    .filter(({ role, block }) => role !== 'index' && block.kind !== 'rule')
    .map((part): ReviewedBlock => {
      const { id, kind, line, plain } = part.block;
      const fate = fates[id] ?? 'keep';
      const size = (kind === 'heading' ? totals[id] : sizes[id]) ?? 0;
      const words = plain.slice(0, wordsShown).replace(sectionMark, '');
      const isPartly = kind === 'heading' && fate === 'keep' && cut.has(part.block);
      const choices =
        kind === 'heading' ? choicesForSection(reading, part, plan) : choicesFor(part, plan);
      return {
        id,
        kind,
        line: line + 1,
        words,
        size,
        fate: isPartly ? 'partly' : fate,
        section: fate === 'archive' ? undefined : sectionOf(part.block),
        choices,
        reason:
          homes[id] === 'log' && fate === 'archive'
            ? t('Old log entry')
            : reasonFor(part, fate, plan),
      };
    });
  const diff = diffOf(reading, result.pieces, plan.sorting !== undefined);
  return { ...summaryOf(draft, result), blocks, result: result.text, diff };
}

/** A block that only moves is the same. What leaves a sorted file has no place in it, and comes last. */
function diffOf({ blocks }: Reading, pieces: Piece[], isSorted: boolean): Hunk[] {
  const diff: Hunk[] = [];
  const add = (change: Hunk['change'], text: string): void => {
    const last = diff.at(-1);
    if (last?.change === change) last.text += text;
    else diff.push({ change, text });
  };
  const intact = new Set(pieces.flatMap(({ from, text }) => (text === from?.text ? from : [])));
  let next = 0;
  const removeUpTo = (end: number): void => {
    for (const block of blocks.slice(next, end)) {
      if (!intact.has(block)) add('removed', block.text + block.gap);
    }
    next = end;
  };
  for (const { from, text } of pieces) {
    if (from && !isSorted) removeUpTo(from.id + 1);
    add(text === from?.text ? 'same' : 'added', text + (from?.gap ?? '\n\n'));
  }
  removeUpTo(blocks.length);
  return diff;
}

/** Gives a block, and all that hangs on it, the nearest fate to `wanted` that each may have. */
export function flipped(reading: Reading, plan: Plan, id: number, wanted: Fate): Plan {
  const block = reading.blocks[id];
  const fates = [...plan.fates];
  for (const each of block ? withDescendants(block) : []) {
    const part = reading.parts[each.id];
    const choices = part ? choicesFor(part, plan) : [];
    fates[each.id] =
      order.slice(order.indexOf(wanted)).find((fate) => choices.includes(fate)) ?? 'keep';
  }
  // A heading stays for what is below it, and so leaves with the last of that.
  for (let above = block?.parent; above; above = above.parent) {
    if (above.kind === 'heading') fates[above.id] = reading.parts[above.id]?.floor ?? 'keep';
  }
  return { ...plan, fates };
}

/** Flipping a heading flips its section, so it offers what any block there can take. */
function choicesForSection({ parts }: Reading, heading: Part, plan: Plan): Fate[] {
  const below = withDescendants(heading.block).flatMap(({ id, kind }) =>
    kind === 'heading' ? [] : (parts[id] ?? []),
  );
  const offered = new Set(
    (below.length > 0 ? below : [heading]).flatMap((part) => choicesFor(part, plan)),
  );
  return order.filter((fate) => offered.has(fate));
}

function choicesFor({ block, floor, short }: Part, plan: Plan): Fate[] {
  const isShortenable = floor !== 'keep' && (short ?? plan.summaries[block.id]) !== undefined;
  return [
    'keep',
    ...(isShortenable ? (['shorten'] as const) : []),
    ...(floor === 'archive' ? (['archive'] as const) : []),
  ];
}

function reasonFor(part: Part, fate: Fate, plan: Plan): string {
  const { block, role, age } = part;
  if (fate === 'shorten' && block.id in plan.summaries) return t('Summarized by Claude');
  if (fate === 'shorten' && binding.has(role)) return t('Its prohibition stays word for word');
  const hasNoRoom = fate === 'archive';
  switch (role) {
    case 'prohibition':
      return t('Prohibition');
    case 'open':
      return t('Open item');
    case 'pinned':
      return t('Pinned');
    case 'frame':
    case 'index':
      return t('Title, date or link');
    case 'lesson':
      return t('Lesson');
    case 'caution':
      return t('Caution');
    case 'decision':
      return t('Standing decision');
    case 'current':
      return t('Current state');
    case 'shipped':
    case 'finished':
      return hasNoRoom ? t('Finished work') : t('Finished, so that it is not done again');
    case 'log':
      if (age === 0) return t('Newest log entry');
      return hasNoRoom ? t('Old log entry') : t('Recent log entry');
    case 'reference':
      return t('Not known to be past');
  }
}
