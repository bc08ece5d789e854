import type { Block } from './blocks';
import { compose, cutRow, indexShare, withContext, type IndexSpec, type Plan } from './compose';
import { liveWorth, rankedSteps, type Step } from './rank';
import { readingOf, type Fate, type Reading, type Role } from './roles';
import { countCharacters, roomTakenBy, weightOf } from './size';

/** History fills no more of the budget than this, which leaves room for the next days' work. */
const historyShare = 0.8;
/** Where what must stay is over the budget by itself, the present still gets this much more. */
const overflowShare = 0.3;
const vitalWorth = 85;

/** The plan that needs no model. A handoff within its budget stays as it is. */
export function planByRule(reading: Reading, index: IndexSpec): Plan {
  const settles = (plan: Plan): boolean => isSettled(compose(reading, plan, index).text, index);
  const best = bestPlan(reading, index);
  if (keepsAll(best) || settles(best)) return best;
  const least = leastPlan(reading);
  return settles(least) ? least : keepAll(reading);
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
  const least = leastPlan(reading);
  const leastText = compose(reading, least, { ...index, budget: 0 }).text;
  const steps = rankedSteps(reading, budget);
  if (countCharacters(leastText) > budget) {
    // No plan can reach the budget, so a small gain is not worth another entry in the archive.
    const gain = weightOf(reading.text) - weightOf(leastText);
    if (gain <= budget * (overflowShare + indexShare)) return keepAll(reading);
    const present = steps.filter(({ worth }) => worth >= vitalWorth);
    return fill(reading, least, present, () => budget * overflowShare);
  }

  // A step's cost is an estimate, so the result is measured, and the room cut if it is over.
  for (let room = budget * (1 - indexShare) - weightOf(leastText); room > 0;) {
    const forHistory = room - budget * (1 - indexShare - historyShare);
    const plan = fill(reading, least, steps, ({ worth }) =>
      worth < liveWorth ? forHistory : room,
    );
    const { text } = compose(reading, plan, index);
    const excessShare = 1 - budget / roomTakenBy(text, budget);
    if (excessShare <= 0) return plan;
    room -= Math.max(excessShare * weightOf(text), budget / 20);
  }
  return least;
}

export function keepAll({ blocks }: Reading): Plan {
  return { fates: blocks.map(() => 'keep'), summaries: {} };
}

/** The size of the result if only what must stay does. */
export function sizeOfLeast(reading: Reading, archiveName: string): number {
  return countCharacters(compose(reading, leastPlan(reading), { archiveName, budget: 0 }).text);
}

/** For a briefing, where `room` cannot be passed: prohibitions go in first, then open items. */
export function planWithin(reading: Reading, room: number): Plan {
  const order: Role[] = ['prohibition', 'open', 'pinned'];
  const first = reading.parts
    .flatMap((part): Step[] => {
      if (part.floor === 'archive') return [];
      const worth = order.includes(part.role) ? -order.indexOf(part.role) : -order.length;
      return [{ part, fate: part.floor, worth, run: part }];
    })
    .sort((a, b) => b.worth - a.worth);
  const nothing: Plan = { fates: reading.blocks.map(() => 'archive'), summaries: {} };
  return fill(reading, nothing, [...first, ...rankedSteps(reading, room)], () => room);
}

function leastPlan(reading: Reading): Plan {
  return {
    fates: withContext(
      reading,
      reading.parts.map(({ floor }) => floor),
    ),
    summaries: {},
  };
}

/** Takes each step that fits in its room, counting the headings that it brings back. */
function fill(reading: Reading, from: Plan, steps: Step[], roomFor: (step: Step) => number): Plan {
  const fates = [...from.fates];
  const sizeAs = ({ id, text, kind }: Block, fate: Fate | undefined): number => {
    if (fate === 'archive') return 0;
    const shown = fate === 'shorten' ? (reading.parts[id]?.short ?? text) : text;
    // A table that comes back may need the row which says that others did not.
    if (kind === 'table-head') return weightOf(`${shown}\n${cutRow(text)}\n\n`);
    return weightOf(shown + (kind === 'item' || kind === 'row' ? '\n' : '\n\n'));
  };
  const closedRuns = new Set<unknown>();
  let used = 0;
  for (const step of steps) {
    const { block } = step.part;
    if (closedRuns.has(step.run) || fates[block.id] === 'keep') continue;
    const context: Block[] = [];
    for (let above = block.parent; above && fates[above.id] === 'archive'; above = above.parent) {
      context.push(above);
    }
    const cost = context.reduce(
      (sum, above) => sum + sizeAs(above, 'keep') + weightOf('\n'),
      sizeAs(block, step.fate) - sizeAs(block, fates[block.id]),
    );
    if (used + cost > roomFor(step)) {
      closedRuns.add(step.run);
      continue;
    }
    used += cost;
    fates[block.id] = step.fate;
    for (const { id } of context) fates[id] = 'keep';
  }
  return { fates, summaries: {} };
}
