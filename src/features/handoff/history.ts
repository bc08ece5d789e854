import type { Block } from './blocks';
import { hasYear, keysOfDates, stepsOf, withYears } from './dates';
import { opensWithDate } from './labels';
import { wordsOf } from './shorten';
import { countsRounds, mayRestart, topicOf, type Topic } from './wording';

interface Entry {
  heading: Block;
  /** Its date or number. */
  key: number;
}

const fewestDays = 4;

/**
 * The headings and labels that are entries of a log, each with its age: 0 for the newest of its log. A log is
 * dated or numbered, and may run in either direction.
 */
export function agesOfEntries(headings: readonly Block[]): Map<Block, number> {
  const logs = new Map<string, Entry[]>();
  const titles = headings.map((heading) => wordsOf(heading).slice(0, 200));
  const dates = datesOfEntries(headings, titles);
  for (const [at, heading] of headings.entries()) {
    const title = titles[at] ?? '';
    const date = dates[at];
    // A date on a rule or a decision says when it was made, and does not make it old.
    const topic = topicOfEntry(title);
    const isDatedState = date !== undefined && (topic === 'current' || topic === 'open');
    if (topic && topic !== 'finished' && !isDatedState) continue;
    const [, stem, number] = /^(\D{0,24})(\d+(?:\.\d+)?)/.exec(title) ?? [];
    if (date === undefined && (number === undefined || /^\d+[.)]\s/.test(title))) continue;
    const name = date === undefined ? `${heading.parent?.id}:${stem}` : isDatedState ? topic : '';
    const log = logs.get(name) ?? [];
    log.push({ heading, key: date ?? Number(number) });
    logs.set(name, log);
  }

  const ages = new Map<Block, number>();
  for (const [name, log] of logs) {
    const [first] = log;
    if (!first) continue;
    const isState = name === 'current' || name === 'open';
    const isDated = name === '' || isState;
    const title = wordsOf(first.heading);
    if (!isDated && !countsRounds(title, log.length)) continue;
    const keyed = isDated ? withYears(log) : mayRestart(title) ? byPlace(log) : log;
    for (const [age, { heading }] of newestFirst(keyed).entries()) {
      // Of several dated "Status" sections, the newest is the status and the rest are its history.
      if (!isState || (age > 0 && name === 'current')) ages.set(heading, age);
    }
  }
  return ages;
}

/** "Craft fair, 5 Dec" is a subject. "Notes for 5 Dec", among others of its kind, is a day. */
function datesOfEntries(
  headings: readonly Block[],
  titles: readonly string[],
): (number | undefined)[] {
  const keys = keysOfDates(titles);
  const counts = new Map<Block | undefined, number>();
  for (const [at, { parent }] of headings.entries()) {
    const key = keys[at] ?? 0;
    if (key > 0 && !hasYear(key)) counts.set(parent, (counts.get(parent) ?? 0) + 1);
  }
  const isAmongDays = (at: number): boolean =>
    (counts.get(headings[at]?.parent) ?? 0) >= fewestDays;
  return keys.map((key, at) =>
    key > 0 && (hasYear(key) || opensWithDate(titles[at] ?? '') || isAmongDays(at))
      ? key
      : undefined,
  );
}

/** Where 1 may follow 31, the numbers tell only which way the log runs. */
function byPlace(log: readonly Entry[]): Entry[] {
  const trend = stepsOf(log.map(({ key }) => key)).reduce((sum, step) => sum + Math.sign(step), 0);
  return log.map(({ heading }, at) => ({ heading, key: trend < 0 ? -at : at }));
}

/** "2026-03-02: cleared the pending refunds" tells of a day, and opens no list of pending work. */
function topicOfEntry(title: string): Topic | undefined {
  const topic = topicOf(title);
  if (topic !== 'open' && topic !== 'current' && topic !== 'caution') return topic;
  const words = title.match(/\p{L}+/gu) ?? [];
  const tellsOfWork =
    words.length >= 4 || words.some((word) => /[ぁ-ヿ]/.test(word) && word.length >= 10);
  const isEntry = /^\W{0,3}(?:(?:session|round|day) )?\d/i.test(title) || opensWithDate(title);
  return tellsOfWork && isEntry ? undefined : topic;
}

/** Sorts by key. Equal keys follow the direction in which the list runs, by default downwards. */
export function newestFirst<T extends { key: number }>(entries: readonly T[]): T[] {
  const runsUpwards = (entries[0]?.key ?? 0) > (entries.at(-1)?.key ?? 0);
  return (runsUpwards ? entries : entries.toReversed()).toSorted((a, b) => b.key - a.key);
}
