const months = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const monthName = `(?:${months.join('|')})[a-z]{0,6}`;
const yearFirst = /(?<!\d)((?:19|20)\d\d)\s?[-/.년年]\s?(\d\d?)\s?[-/.월月]\s?(\d\d?)(?!\d)/;
const named = new RegExp(
  `\\b(?:(\\d\\d?)\\s(${monthName})|(${monthName})\\.?\\s(\\d\\d?)(?:st|nd|rd|th)?),?\\s(20\\d\\d)`,
  'i',
);
const yearLast = /(?<![\d./])(\d\d?)([/.])(\d\d?)\2(20\d\d)/;
const reiwa = /令和\s?(\d\d?)年\s?(\d\d?)月\s?(\d\d?)/;
const yearBeforeReiwa = 2018;
const monthOnly = /(?<!\d)(20\d\d)(?:-(\d\d)(?![\d-])|\s?[년年]\s?(\d\d?)\s?[월月])/;
const noYear = /(?<![\d.])(\d\d?)\s?[월月]\s?(\d\d?)\s?[일日]|^\W*(\d\d?)\/(\d\d?)(?![\d/])/;

const updatedLabel =
  /^[ \t>*_#-]{0,12}(?:last[ _-]?(?:updated?|modified)|updated|(?:최종|마지막)\s?(?:업데이트|갱신|수정)일?|갱신일|最終更新日?時?|更新日時?)[\s*_]*[:：]/im;

/** The first date in `text` as a number that sorts, such as 20260302. It serves only to rank. */
export function dateIn(source: string): number | undefined {
  const text = source.normalize('NFKC');
  if (!/\d/.test(text)) return undefined;
  const key = (year?: string | number, month?: string | number, day?: string): number =>
    Number(year ?? 0) * 10_000 + Number(month) * 100 + Number(day ?? 0);
  let found;
  if ((found = yearFirst.exec(text))) return key(found[1], found[2], found[3]);
  if ((found = reiwa.exec(text)))
    return key(Number(found[1]) + yearBeforeReiwa, found[2], found[3]);
  if ((found = named.exec(text))) {
    const month = months.indexOf((found[2] ?? found[3] ?? '').slice(0, 3).toLowerCase()) + 1;
    return key(found[5], month, found[1] ?? found[4]);
  }
  if ((found = yearLast.exec(text))) {
    const isDayFirst = found[2] === '.' || Number(found[1]) > 12;
    return isDayFirst ? key(found[4], found[3], found[1]) : key(found[4], found[1], found[3]);
  }
  if ((found = monthOnly.exec(text))) return key(found[1], found[2] ?? found[3]);
  if ((found = noYear.exec(text))) return key('0', found[1] ?? found[3], found[2] ?? found[4]);
  return undefined;
}

/** Gives a year to each date of a list that has none, so that January comes after the December beside it. */
export function withYears<T extends { key: number }>(entries: readonly T[]): T[] {
  const [year, halfYear] = [10_000, 600];
  const days = entries.map(({ key }) => key % year).filter(Boolean);
  const trend = days.slice(1).reduce((sum, day, at) => {
    const step = day - (days[at] ?? day);
    return sum + Math.sign(Math.abs(step) > halfYear ? -step : step);
  }, 0);
  const oldestFirst = <U>(list: readonly U[]): U[] => (trend < 0 ? list.toReversed() : [...list]);

  let last = 0;
  const dated = oldestFirst(entries).map((entry) => {
    if (entry.key === 0) return entry;
    const inSameYear = last - (last % year) + entry.key;
    if (entry.key >= year) last = entry.key;
    else last = inSameYear + (inSameYear < last - halfYear ? year : 0);
    return { ...entry, key: last };
  });
  return oldestFirst(dated);
}

/** Where the label of a "Last updated:" line ends, or -1. */
export function afterUpdatedLabel(text: string): number {
  const found = updatedLabel.exec(text);
  return found ? found.index + found[0].length : -1;
}

/** Sets the first date on the first line of `text` to `day`, keeping its spelling where it can. */
export function withDay(text: string, day: string): string {
  const lineEnd = text.search(/[\r\n]|$/);
  const line = text.slice(0, lineEnd);
  const parts = day.split('-');
  const spelling = [yearFirst, reiwa, named, yearLast].find((pattern) => pattern.test(line));
  if (!spelling) return text;
  const respell = (old: string): string => {
    if (spelling === reiwa) parts[0] = String(Number(parts[0]) - yearBeforeReiwa);
    else if (spelling !== yearFirst) return day;
    const isPadded = !/[년年]/.test(old) || /\D0\d/.test(old);
    let index = 0;
    return old.replace(/\d+/g, () => {
      const part = parts[index++] ?? '';
      return isPadded ? part : String(Number(part));
    });
  };
  return line.replace(spelling, respell) + text.slice(lineEnd);
}
