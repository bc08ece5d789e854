import { headingOf, type Block } from './blocks';
import { keysOfDates, withYears } from './dates';
import { soundsForbidding } from './forbidding';
import { newestFirst } from './history';
import { endsInColon } from './labels';
import type { Part, Reading, Role } from './roles';
import { noteLength } from './shorten';
import { plainOf } from './size';
import { turnsOf } from './turns';
import { soundsOpen } from './unfinished';
import { isLabelledDone, isMarkedDone, soundsNotable } from './wording';

/** One way to spend room: bringing a block back as a line, or in full. */
export interface Step {
  part: Part;
  fate: 'shorten' | 'keep';
  worth: number;
  /** Steps of one run are taken in order. Once one does not fit, the rest are not tried. */
  run: unknown;
}

/** Below this, a step is history: nice to have, and the first to go. */
export const liveWorth = 40;

/*
 * A block's worth starts at that of its role, and falls with how much of its section comes before
 * it. So the opening of every section is kept before the tail of any.
 */
const presentWorth = 108;
const worths: Partial<Record<Role, number>> = {
  decision: 100,
  log: 94,
  caution: 76,
  reference: 72,
};
const lessonWorth = 96;
const finishedLineWorth = 100;
const standoutWorth = 98;
const fallOverBudget = 70;
/** So many of a log's newest entries count as live, each worth this much less than the next. */
const recentEntries = 3;
const fallPerEntry = 24;
/** In a long run of sections, each of the first turns is worth this much less than the one before. */
const fallPerTurn = 2;
const favouredTurns = 6;

/** Counts `length` more characters to a section, and gives what its worth has fallen by. */
type Fall = (section: string, length: number) => number;
type Turn = (part: Part) => number;

/** All that could stay beyond the least, most valuable first. */
export function rankedSteps(reading: Reading, budget: number): Step[] {
  const spent = new Map<string, number>();
  const fall: Fall = (section, length) => {
    const before = spent.get(section) ?? 0;
    spent.set(section, before + length);
    return (fallOverBudget * (before + length / 3)) / budget;
  };
  const turns = turnsOf(reading);
  const turnOf: Turn = ({ block }) => turns[block.id] ?? 0;
  const open = reading.parts
    .filter(({ floor, role, block }) => floor !== 'keep' && role !== 'index' && isContent(block))
    .sort((a, b) => turnOf(a) - turnOf(b));
  const isLive = (part: Part): boolean =>
    rankedAs(part) === 'log' ? part.age < recentEntries : !isPast(part);
  return [
    ...open.filter(isLive).flatMap((part) => liveSteps(part, turnOf(part), fall)),
    ...pastSteps(reading, byRecency(open.filter(isPast), turnOf), fall),
  ].sort((a, b) => b.worth - a.worth);
}

function liveSteps(part: Part, turn: number, fall: Fall): Step[] {
  const { block } = part;
  const role = rankedAs(part);
  const isCode = block.kind === 'code';
  if (role === 'lesson') {
    return [{ part, fate: 'keep', worth: isCode ? liveWorth : lessonWorth, run: block }];
  }
  const length = block.plain.length * (block.kind === 'row' ? 2 : 1);
  const heading = headingOf(block);
  const loss =
    fall(`${role} in ${heading?.id}`, length) +
    fall(`${role} below ${chapterOf(block)?.id}`, length) / 2 +
    Math.min(turn, favouredTurns) * fallPerTurn +
    (isCode ? Math.min(length / 20, 30) : 0) +
    (role === 'log' ? part.age * fallPerEntry : 0);
  const worth = Math.max(liveWorth + 1, (worths[role] ?? presentWorth) - loss);
  const whole: Step = { part, fate: 'keep', worth, run: isCode ? block : (heading ?? 'top') };
  // Better a section's first words than no sign of it.
  const hasOpening = part.short !== undefined && opensSection(block);
  return hasOpening ? [whole, { part, fate: 'shorten', worth, run: block }] : [whole];
}

/** What stands out of the past, and a line for each piece of it, newest first; and far behind, its detail. */
function pastSteps(reading: Reading, parts: Part[], fall: Fall): Step[] {
  const hasLine = new Set<Block | undefined>();
  return parts.flatMap((part, rank): Step[] => {
    const { block, role, short } = part;
    const detailWorth = (liveWorth - 1) * (1 - rank / parts.length);
    const detail: Step = { part, fate: 'keep', worth: detailWorth, run: 'history' };
    if (standsOut(part)) {
      const worth = standoutWorth - 2 * fall('standouts', block.plain.length);
      return [{ part, fate: 'keep', worth, run: 'standouts' }, detail];
    }
    const work = role === 'log' ? entryOf(reading, part) : block;
    const length = (short ? plainOf(short) : block.plain).length + (role === 'log' ? 15 : 0);
    if (block.level > 0 || block.kind === 'code' || length > noteLength || hasLine.has(work)) {
      return [detail];
    }
    hasLine.add(work);
    const worth = finishedLineWorth - 1.5 * fall('lines', length);
    return [{ part, fate: short ? 'shorten' : 'keep', worth, run: 'lines' }, detail];
  });
}

/** A note in a log that is more than a day's routine. Later days may have overtaken it, so it does not bind. */
export function standsOut({ role, block: { kind, plain: text } }: Part): boolean {
  const isLogged = role === 'log' || (role === 'finished' && !isLabelledDone(text));
  if (!isLogged || kind === 'code' || text.length > noteLength || isMarkedDone(text)) return false;
  return soundsForbidding(text) || soundsOpen(text) || soundsNotable(text);
}

/** The rest of a block that holds a prohibition is worth what its surroundings are. */
function rankedAs({ role, setting, block }: Part): Role {
  if (role !== 'prohibition') return role;
  return setting !== 'log' && isLabelledDone(block.plain) ? 'finished' : setting;
}

function isPast(part: Part): boolean {
  return ['log', 'finished', 'shipped'].includes(rankedAs(part));
}

/** Headings, lead-ins and table heads come back with what hangs on them, and not for themselves. */
function isContent({ kind, children, plain: text }: Block): boolean {
  if (kind === 'heading' || kind === 'rule') return false;
  if (children.length === 0) return true;
  return kind !== 'table-head' && (text.length > 100 || (kind === 'item' && !endsInColon(text)));
}

function opensSection(block: Block): boolean {
  return block.parent?.kind === 'heading' && block.parent.children[0] === block;
}

/** The outermost section below the title. */
function chapterOf(block: Block): Block | undefined {
  const heading = headingOf(block);
  return heading?.parent?.parent ? chapterOf(heading) : heading;
}

/** The heading or label of the log entry in which a part stands. */
function entryOf({ parts }: Reading, { block, age }: Part): Block | undefined {
  let entry = headingOf(block);
  for (let above = block.parent; above; above = above.parent) {
    if (parts[above.id]?.role === 'log' && parts[above.id]?.age === age) entry = above;
  }
  return entry;
}

/** Log entries and lists of finished items, taken in turn so that each keeps its newest. */
function byRecency(parts: Part[], turnOf: Turn): Part[] {
  const lists = new Map<string, Part[][]>();
  const ranked: { age: number; parts: Part[] }[] = [];
  for (const part of parts) {
    if (part.role === 'log' || part.setting === 'log') {
      ranked.push({ age: part.age, parts: [part] });
      continue;
    }
    const name = `${turnOf(part)} in ${headingOf(part.block)?.id}`;
    const list = lists.get(name) ?? [];
    lists.set(name, list);
    const last = list.at(-1);
    if (last && part.block.level > 0) last.push(part);
    else list.push([part]);
  }
  for (const list of lists.values()) {
    const dates = keysOfDates(list.map(([first]) => first?.block.plain.slice(0, 160) ?? ''));
    // An item with no date is of the same day as the one before it.
    let key = 0;
    const items = list.map((item, at) => ({ key: (key = (dates[at] ?? 0) || key), parts: item }));
    for (const [age, item] of newestFirst(withYears(items)).entries()) {
      const turn = item.parts[0] ? turnOf(item.parts[0]) : 0;
      ranked.push({ age: (age + turn) / 2, parts: item.parts });
    }
  }
  return ranked.sort((a, b) => a.age - b.age).flatMap((each) => each.parts);
}
