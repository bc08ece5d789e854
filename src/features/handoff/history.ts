import { dayOf } from '../../base/day';
import { withAncestors, type Block } from './blocks';
import { hasDate, keysOfDates, stepsOf, withYears } from './dates';
import { opensWithDate } from './labels';
import { wordsOf } from './shorten';
import { topicOf, unitOf } from './wording';

interface Entry {
  heading: Block;
  /** Its date or number. */
  key: number;
}

/** Fewer things with dates are a list of anything: deadlines, events, open points. */
const longRun = 20;

/**
 * The headings and labels that are entries of a log, each with its age: 0 for the newest of its log. A log is
 * dated or numbered, and may run in either direction.
 */
export function agesOfEntries(headings: readonly Block[]): Map<Block, number> {
  const logs = new Map<string, Entry[]>();
  const titles = headings.map((heading) => wordsOf(heading).slice(0, 200));
  const dates = datesOfEntries(headings, titles);
  for (const [at, heading] of headings.entries()) {
    const [title = '', date] = [titles[at], dates[at]];
    const topic = topicOf(title);
    // A date on a rule or on open work says when it was written, and does not make it old.
    if (topic && topic !== 'finished' && (topic !== 'current' || !date)) continue;
    const [, number] = /^\D{0,24}(\d+(?:\.\d+)?)/.exec(title) ?? [];
    const isNumbered = number !== undefined && !hasDate(title) && isRound(heading, title);
    if (!date && !isNumbered) continue;
    const series = topic === 'current' ? `state ${stemOf(title)}` : 'days';
    const name = date ? series : `${unitOf(title)} ${heading.parent?.id} ${stemOf(title)}`;
    const log = logs.get(name) ?? [];
    log.push({ heading, key: date ?? Number(number) });
    logs.set(name, log);
  }

  const ages = new Map<Block, number>();
  for (const [name, log] of logs) {
    const [kind] = name.split(' ', 1);
    const isDated = kind === 'days' || kind === 'state';
    if (!isDated && log.length < 2) continue;
    const keyed = isDated ? withYears(log) : kind === 'round' ? log : byPlace(log);
    for (const [age, { heading }] of newestFirst(keyed).entries()) {
      // Of several dated "Status" sections, the newest is the status and the rest are its history.
      if (kind !== 'state' || age > 0) ages.set(heading, age);
    }
  }
  return ages;
}

/** The blocks of a log that has no headings: a long run of notes that each open with a date. */
export function datedNotesAmong(blocks: readonly Block[]): Set<Block> {
  // "Renewal: 2027-03-31" states a fact, where "2026-03-02: renewed" reports a deed.
  const openingOf = (block: Block): string => wordsOf(block).slice(0, 24);
  const notes = blocks.filter(
    (block) =>
      ['item', 'row', 'paragraph'].includes(block.kind) &&
      /\d/.test(block.plain.slice(0, 24)) &&
      opensWithDate(openingOf(block)),
  );
  const counts = countsOf(notes.map(({ parent }) => parent));
  const days = pastDays(notes.map(openingOf));
  return new Set(
    notes.filter(({ parent }, at) => days[at] && (counts.get(parent) ?? 0) >= longRun),
  );
}

/** The sections of old entries, such as "Next", that a newer entry has written afresh. */
export function rewrittenAmong(blocks: readonly Block[], ages: Map<Block, number>): Set<Block> {
  const sections = blocks.flatMap((block) => {
    if (block.children.length === 0 || ages.has(block)) return [];
    const entry = withAncestors(block).find((above) => ages.has(above));
    return entry ? { block, name: wordsOf(block).toLowerCase(), age: ages.get(entry) ?? 0 } : [];
  });
  const newest = new Map(
    sections.toSorted((a, b) => b.age - a.age).map(({ name, age }) => [name, age]),
  );
  const older = sections.filter(({ name, age }) => age !== newest.get(name));
  return new Set(older.map(({ block }) => block));
}

/** "Session 3" is a round wherever it stands. "Week 3" in a plan is not, nor is "Priority 3" outside a log. */
function isRound(heading: Block, title: string): boolean {
  const { parent } = heading;
  const unit = unitOf(title);
  const isSection = !parent || (parent.level === 1 && !parent.parent);
  return unit === 'round' || isInLog(heading) || (unit === 'period' && isSection);
}

function isInLog({ parent }: Block): boolean {
  return parent !== undefined && topicOf(wordsOf(parent)) === 'finished';
}

/** "Craft fair, 5 Dec" is a subject. "Notes for 5 Dec", among others of its kind, is a day. */
function datesOfEntries(
  headings: readonly Block[],
  titles: readonly string[],
): (number | undefined)[] {
  const days = pastDays(titles);
  const names = titles.map(stemOf);
  const isSubject = (_: unknown, at: number): boolean =>
    days[at] !== undefined && !opensWithDate(titles[at] ?? '');
  const inPlace = countsOf(headings.filter(isSubject).map(({ parent }) => parent));
  const ofName = countsOf(names.filter(isSubject));
  const isDay = (heading: Block, at: number): boolean =>
    !isSubject(heading, at) ||
    (ofName.get(names[at] ?? '') ?? 0) > 1 ||
    (inPlace.get(heading.parent) ?? 0) >= longRun ||
    isInLog(heading);
  return headings.map((heading, at) => (isDay(heading, at) ? days[at] : undefined));
}

/** The words before a title's first number. */
function stemOf(title: string): string {
  return (/^\D*/.exec(title)?.[0] ?? '').replace(/\P{L}/gu, '').toLowerCase();
}

/** The key of each text's date, unless it has none or that day is yet to come. */
function pastDays(texts: readonly string[]): (number | undefined)[] {
  const today = Number(dayOf(Date.now()).replaceAll('-', ''));
  return keysOfDates(texts).map((key) => (key > 0 && key <= today ? key : undefined));
}

function countsOf<Key>(keys: readonly Key[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Where 1 may follow 31, the numbers tell only which way the log runs. */
function byPlace(log: readonly Entry[]): Entry[] {
  const trend = stepsOf(log.map(({ key }) => key)).reduce((sum, step) => sum + Math.sign(step), 0);
  return log.map(({ heading }, at) => ({ heading, key: trend < 0 ? -at : at }));
}

/** Sorts by key. Equal keys follow the direction in which the list runs, by default downwards. */
export function newestFirst<T extends { key: number }>(entries: readonly T[]): T[] {
  const runsUpwards = (entries[0]?.key ?? 0) > (entries.at(-1)?.key ?? 0);
  return (runsUpwards ? entries : entries.toReversed()).toSorted((a, b) => b.key - a.key);
}
