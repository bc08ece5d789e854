import { plainWidth } from '../../base/unicode';

/* Dates as people write them. A date's key is a number that sorts: 20260302, or 302 with no year. */

const months = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const monthName =
  '(?<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b';
const weekday =
  '(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|[월화수목금토일](?:요일)?|[月火水木金土日](?:曜日?)?)';
const marks = '[^\\p{L}\\p{N}]';
/** What may stand around a date that is by itself. */
const trimming = `${marks}{0,12}(?:${weekday}${marks}{0,6})?`;
const ordinalDay = '(?<day>\\d\\d?)(?:st|nd|rd|th)?';
const andYear = '(?:\\.?,?[\\s-](?<year>20\\d\\d)\\b)?';

/** `first`, `second` and `third` are numbers whose meaning depends on the writer's habit. */
const spellings: readonly RegExp[] = [
  '(?<!\\d)(?<year>(?:19|20)\\d\\d)\\s?[-/.년年]\\s?(?<month>\\d\\d?)\\s?[-/.월月]\\s?(?<day>\\d\\d?)(?!\\d)',
  '(?:令和\\s?|\\bR)(?<reiwa>\\d\\d?)[-/.年]\\s?(?<month>\\d\\d?)[-/.月]\\s?(?<day>\\d\\d?)(?!\\d)',
  `\\b${ordinalDay}(?:\\.? | of |-)${monthName}${andYear}`,
  `\\b${monthName}\\.?\\s${ordinalDay}\\b${andYear}`,
  '(?<![\\d./-])(?<first>\\d\\d?)(?<mark>[-/.])(?<second>\\d\\d?)\\k<mark>(?<year>20\\d\\d)',
  '(?<!\\d)(?<year>20\\d\\d)(?:-(?=\\d\\d(?![\\d-]))|\\s?[년年]\\s?(?=\\d\\d?\\s?[월月]))(?<month>\\d\\d?)',
  '(?<![\\d.])(?:(?<shortYear>[23]\\d)[년年]\\s?)?(?<month>\\d\\d?)\\s?[월月]\\s?(?<day>\\d\\d?)\\s?[일日]',
  // Further into a line, these are order numbers, versions, fractions, or the month of a plan.
  ...[
    `${monthName}\\s(?<year>20\\d\\d)\\b`,
    '(?<year>20\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)(?!\\d)',
    '(?<first>\\d\\d?)(?<mark>[-/.])(?<second>\\d\\d?)\\k<mark>(?<third>\\d\\d?)(?![-/.]?\\d)',
    '(?<first>\\d\\d?)/(?<second>\\d\\d?)(?![\\d/])',
    `(?<first>\\d\\d?)[-.] ?(?<second>\\d\\d?)(?=${trimming}$|\\.? ?\\(${weekday}\\))`,
  ].map((source) => `^(?<lead>${trimming})${source}`),
].map((source) => new RegExp(source, 'iu'));
const onlyTrimming = new RegExp(`^[일日]?${trimming}$`, 'iu');

const yearBeforeReiwa = 2018;
const [year, halfYear] = [10_000, 600];

/** Which number comes first in a date such as 06/09/26. */
const habits = ['month', 'day', 'year'] as const;
type Habit = (typeof habits)[number];
type Fields = Partial<Record<string, string>>;

interface WrittenDate {
  start: number;
  end: number;
  fields: Fields;
}

export function hasDate(text: string): boolean {
  return firstDate(plainWidth(text)) !== undefined;
}

/** What follows the date with which `source` opens; `undefined` if it opens otherwise. */
export function afterDate(source: string): string | undefined {
  const text = plainWidth(source);
  const date = openingDate(text);
  return date && text.slice(date.end);
}

/** Whether `text` is a date, with no more around it than a weekday and punctuation. */
export function isDate(text: string): boolean {
  const rest = afterDate(text);
  return rest !== undefined && onlyTrimming.test(rest);
}

/**
 * The key of the first date in each text of a list, or 0. One writer has one habit: the one that
 * makes sense of the most dates, and then leaves the least time between them.
 */
export function keysOfDates(texts: readonly string[]): number[] {
  const dates = texts.map((text) => firstDate(plainWidth(text))?.fields);
  const doubtful = dates.filter((fields): fields is Fields => fields?.first !== undefined);
  const [best] = habits
    .map((habit) => ({ habit, keys: doubtful.flatMap((fields) => keyOf(fields, habit) ?? []) }))
    .sort((a, b) => b.keys.length - a.keys.length || spanOf(a.keys) - spanOf(b.keys));
  return dates.map((fields) =>
    fields ? (keyOf(fields, best?.habit ?? 'month') ?? possibleKeys(fields)[0] ?? 0) : 0,
  );
}

export function hasYear(key: number): boolean {
  return key >= year;
}

/** Gives a year to each date of a list that has none, so that January comes after the December beside it. */
export function withYears<T extends { key: number }>(entries: readonly T[]): T[] {
  const days = entries.map(({ key }) => key % year).filter(Boolean);
  const trend = stepsOf(days).reduce(
    (sum, step) => sum + Math.sign(Math.abs(step) > halfYear ? -step : step),
    0,
  );
  const oldestFirst = <U>(list: readonly U[]): U[] => (trend < 0 ? list.toReversed() : [...list]);

  let last = 0;
  const dated = oldestFirst(entries).map((entry) => {
    if (entry.key === 0) return entry;
    const inSameYear = last - (last % year) + entry.key;
    if (hasYear(entry.key)) last = entry.key;
    else last = inSameYear + (inSameYear < last - halfYear ? year : 0);
    return { ...entry, key: last };
  });
  return oldestFirst(dated);
}

/** The differences between neighbours. */
export function stepsOf(keys: readonly number[]): number[] {
  return keys.slice(1).map((key, at) => key - (keys[at] ?? key));
}

/** Brings the full date with which `line` opens up to `day`, in its spelling where it can. A later date stays. */
export function withDay(line: string, day: string): string {
  const date = openingDate(line);
  if (!date) return line;
  const { start, end, fields } = date;
  const today = Number(day.replaceAll('-', ''));
  const isPast = (key: number): boolean => hasYear(key) && key % 100 > 0 && key <= today;
  if (fields.shortYear ?? fields.third) return line;
  if (!possibleKeys(fields).every(isPast)) return line;
  return line.slice(0, start) + respelled(line.slice(start, end), fields, day) + line.slice(end);
}

function respelled(old: string, { name, first, reiwa }: Fields, day: string): string {
  if (name ?? first) return day;
  if (/^\d+$/.test(old)) return day.replaceAll('-', '');
  const parts = day.split('-');
  if (reiwa) parts[0] = String(Number(parts[0]) - yearBeforeReiwa);
  const isPadded = !/[년年R]/.test(old) || /\D0\d/.test(old);
  return old.replace(/\d+/g, () => {
    const part = parts.shift() ?? '';
    return isPadded ? part : String(Number(part));
  });
}

function openingDate(text: string): WrittenDate | undefined {
  const date = firstDate(text);
  return date && onlyTrimming.test(text.slice(0, date.start)) ? date : undefined;
}

function firstDate(text: string): WrittenDate | undefined {
  if (!/\d/.test(text)) return undefined;
  let first: WrittenDate | undefined;
  for (const spelling of spellings) {
    const found = spelling.exec(text);
    if (!found?.groups || possibleKeys(found.groups).length === 0) continue;
    const start = found.index + (found.groups.lead?.length ?? 0);
    if (first && first.start <= start) continue;
    first = { start, end: found.index + found[0].length, fields: found.groups };
    if (start === 0) break;
  }
  return first;
}

function possibleKeys(fields: Fields): number[] {
  return habits.flatMap((habit) => keyOf(fields, habit) ?? []);
}

/** `undefined` if the calendar has no such day. */
function keyOf(written: Fields, habit: Habit): number | undefined {
  const fields = written.first ? { ...written, ...meaningOf(written, habit) } : written;
  const { name, reiwa, shortYear } = fields;
  const month = name ? months.indexOf(name.slice(0, 3).toLowerCase()) + 1 : Number(fields.month);
  const day = Number(fields.day ?? 0);
  const isVerb = name === 'may' && !fields.year;
  if (isVerb || month < 1 || month > 12 || day > 31 || (fields.day && day < 1)) return undefined;
  if (shortYear && !/^[23]\d$/.test(shortYear)) return undefined;
  const fullYear = reiwa
    ? yearBeforeReiwa + Number(reiwa)
    : Number(shortYear ? `20${shortYear}` : (fields.year ?? 0));
  return fullYear * year + month * 100 + day;
}

function meaningOf({ first, second, third }: Fields, habit: Habit): Fields {
  if (habit === 'year' && third) return { shortYear: first, month: second, day: third };
  const [month, day] = habit === 'day' ? [second, first] : [first, second];
  return { shortYear: third, month, day };
}

/** Roughly the time that passes in going from each date to the next. */
function spanOf(keys: readonly number[]): number {
  const dated = withYears(keys.map((key) => ({ key })));
  const days = dated.map(
    ({ key }) => Math.floor(key / year) * 372 + Math.floor((key % year) / 100) * 31 + (key % 100),
  );
  return stepsOf(days).reduce((sum, step) => sum + Math.abs(step), 0);
}
