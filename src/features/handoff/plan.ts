import { headingOf, type Block } from './blocks';
import { compose, cutRow, indexShare, withContext, type IndexSpec, type Plan } from './compose';
import { isContent, isPast, stepsIntoPast, type Step } from './past';
import { readingOf, type Fate, type Part, type Reading, type Role } from './roles';
import { countCharacters, roomTakenBy, weightOf } from './size';

/** The past fills no more of the budget than this, which leaves room for the next days' work. */
export const pastShare = 0.8;

/** The plan that needs no model: only what is known to be past leaves. A handoff within its budget stays as it is. */
export function planByRule(reading: Reading, index: IndexSpec): Plan {
  const plan = bestPlan(reading, index);
  const isFinal = keepsAll(plan) || isSettled(compose(reading, plan, index).text, index);
  return isFinal ? plan : keepAll(reading);
}

/** Whether distilling a result again would change nothing. Blocks read differently once others have left. */
export function isSettled(text: string, index: IndexSpec): boolean {
  return countCharacters(text) <= index.budget || keepsAll(bestPlan(readingOf(text), index));
}

function keepsAll({ fates }: Plan): boolean {
  return fates.every((fate) => fate === 'keep');
}

function bestPlan(reading: Reading, index: IndexSpec): Plan {
  const { budget } = index;
  if (countCharacters(reading.text) <= budget) return keepAll(reading);
  const plan = withRecentPast(reading, keepAll(reading), reading.parts.filter(isPast), index);
  const { text } = compose(reading, plan, index);
  // Where the budget is out of reach, a small gain is not worth another entry in the archive.
  const isWorthIt =
    countCharacters(text) <= budget ||
    weightOf(reading.text) - weightOf(text) > budget * indexShare;
  return isWorthIt ? plan : keepAll(reading);
}

/** `plan`, with only so much of `past` as the budget has room for, newest first. */
export function withRecentPast(reading: Reading, plan: Plan, past: Part[], index: IndexSpec): Plan {
  const { budget } = index;
  const fates = [...plan.fates];
  for (const { block, floor } of past) fates[block.id] = floor;
  const least = { ...plan, fates: withContext(reading, fates) };
  const steps = stepsIntoPast(past);
  let room = budget * pastShare - weightOf(compose(reading, least, { ...index, budget: 0 }).text);
  // A step's cost is an estimate, so the result is measured, and the room cut if it is over.
  while (room > 0) {
    const filled = fill(reading, least, steps, room);
    const { text } = compose(reading, filled, index);
    const excessShare = 1 - budget / roomTakenBy(text, budget);
    if (excessShare <= 0) return filled;
    room -= Math.max(excessShare * weightOf(text), budget / 20);
  }
  return least;
}

export function keepAll({ blocks }: Reading): Plan {
  return { fates: blocks.map(() => 'keep'), summaries: {} };
}

/** The size of the result if only what must stay does, whoever plans. */
export function sizeOfLeast(reading: Reading, archiveName: string): number {
  const least = { fates: reading.parts.map(({ floor }) => floor), summaries: {} };
  return countCharacters(compose(reading, least, { archiveName, budget: 0 }).text);
}

/** For a briefing, where `room` cannot be passed: what binds, then the present, then the past. */
export function planWithin(reading: Reading, room: number): Plan {
  const order: Role[] = ['prohibition', 'open', 'pinned'];
  const rankOf = ({ role }: Part): number =>
    order.includes(role) ? order.indexOf(role) : order.length;
  const bound = reading.parts
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .flatMap((part): Step[] =>
      part.floor === 'archive' ? [] : [{ parts: [part], fate: part.floor, run: part }],
    );
  // The opening of every section goes in before the tail of any.
  const depthOf = ({ block }: Part): number => block.start - (headingOf(block)?.start ?? 0);
  const present = reading.parts
    .filter((part) => !isPast(part) && isContent(part.block))
    .sort((a, b) => depthOf(a) - depthOf(b))
    .map((part): Step => ({ parts: [part], fate: 'keep', run: part }));
  const nothing: Plan = { fates: reading.blocks.map(() => 'archive'), summaries: {} };
  const past = stepsIntoPast(reading.parts.filter(isPast));
  return fill(reading, nothing, [...bound, ...present, ...past], room);
}

/** Takes each step that fits in `room`, counting the headings that it brings back. */
function fill(reading: Reading, from: Plan, steps: Step[], room: number): Plan {
  const fates = [...from.fates];
  const sizeAs = ({ id, text, kind }: Block, fate: Fate | undefined): number => {
    if (fate === 'archive') return 0;
    const shown = fate === 'shorten' ? (reading.parts[id]?.short ?? text) : text;
    // A table that comes back may need the row which says that others did not.
    if (kind === 'table-head') return weightOf(`${shown}\n${cutRow(text)}\n\n`);
    if (kind === 'heading') return weightOf(`\n${shown}\n\n`);
    return weightOf(shown + (kind === 'item' || kind === 'row' ? '\n' : '\n\n'));
  };
  const closedRuns = new Set<unknown>();
  let left = room;
  for (const { parts, fate, run } of steps) {
    if (closedRuns.has(run)) continue;
    const raised = new Map<Block, Fate>();
    for (const { block } of parts) {
      if (fates[block.id] !== 'keep') raised.set(block, fate);
      for (let above = block.parent; above && fates[above.id] === 'archive'; above = above.parent) {
        raised.set(above, 'keep');
      }
    }
    let cost = 0;
    for (const [block, to] of raised) cost += sizeAs(block, to) - sizeAs(block, fates[block.id]);
    if (cost > left) {
      closedRuns.add(run);
      continue;
    }
    left -= cost;
    for (const [{ id }, to] of raised) fates[id] = to;
  }
  return { ...from, fates };
}
