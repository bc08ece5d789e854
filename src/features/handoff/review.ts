import { t } from '@vscode/l10n';
import { withDescendants, type BlockKind } from './blocks';
import { compose, withContext, type Plan } from './compose';
import { summaryOf, type Distillation, type Draft } from './distill';
import { standsOut } from './rank';
import { binding, type Fate, type Part, type Reading } from './roles';
import { countCharacters } from './size';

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
  fate: Fate;
  /** The fates that the user may give it. */
  choices: Fate[];
  reason: string;
}

/** A run of the diff. */
export interface Hunk {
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
  for (const { id, parent } of reading.blocks.toReversed()) {
    if (parent) totals[parent.id] = (totals[parent.id] ?? 0) + (totals[id] ?? 0);
  }

  const blocks = reading.parts
    .filter(({ role, block }) => role !== 'index' && block.kind !== 'rule')
    .map((part): ReviewedBlock => {
      const { id, kind, line, plain } = part.block;
      const fate = fates[id] ?? 'keep';
      const size = (kind === 'heading' ? totals[id] : sizes[id]) ?? 0;
      const words = plain.slice(0, wordsShown);
      const choices =
        kind === 'heading' ? choicesForSection(reading, part, plan) : choicesFor(part, plan);
      return {
        id,
        kind,
        line: line + 1,
        words,
        size,
        fate,
        choices,
        reason: reasonFor(part, fate, plan),
      };
    });

  const diff: Hunk[] = [];
  const add = (change: Hunk['change'], text: string): void => {
    const last = diff.at(-1);
    if (last?.change === change) last.text += text;
    else diff.push({ change, text });
  };
  let next = 0;
  const removeUpTo = (end: number): void => {
    for (const { text, gap } of reading.blocks.slice(next, end)) add('removed', text + gap);
    next = Math.max(next, end);
  };
  for (const { from, text } of result.pieces) {
    const isSame = text === from?.text;
    if (from) removeUpTo(from.id + Number(!isSame));
    add(isSame ? 'same' : 'added', text + (from?.gap ?? '\n\n'));
    if (from) next = from.id + 1;
  }
  removeUpTo(reading.blocks.length);
  return { ...summaryOf(draft, result), blocks, result: result.text, diff };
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
  if (standsOut(part)) return t('In the log, but may still matter');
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
      return hasNoRoom ? t('Later detail of the current state') : t('Current state');
    case 'shipped':
    case 'finished':
      return hasNoRoom ? t('Finished work') : t('Finished, so that it is not done again');
    case 'log':
      if (age === 0) return t('Newest log entry');
      return hasNoRoom ? t('Old log entry') : t('Recent log entry');
    case 'reference':
      return t('Background');
  }
}
