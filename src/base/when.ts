import { t } from '@vscode/l10n';
import { InputError } from './errors';
import { plainWidth } from './unicode';

const hourMs = 3600_000;
const hoursIn: Record<string, number> = { h: 1, d: 24, w: 168 };
const daysAgo = new Map([
  ...['today', '오늘', '今日'].map((word) => [word, 0] as const),
  ...['yesterday', '어제', '昨日'].map((word) => [word, 1] as const),
]);

/** The first and last millisecond that `given` means. A day is a whole day, in local time. */
export function spanOf(given: string, now = new Date()): { start: number; end: number } {
  const text = plainWidth(given).trim().toLowerCase();
  const day = dayOf(text, now);
  if (day) return { start: day.getTime(), end: day.setHours(23, 59, 59, 999) };

  const [, count, unit = ''] = /^(\d{1,5}) ?([hdw])$/.exec(text) ?? [];
  const [, date] = /^(\d{4}-\d\d-\d\d)[t ]\d\d:\d\d/.exec(text) ?? [];
  const instant =
    date && dayOf(date, now)
      ? Date.parse(text.toUpperCase())
      : now.getTime() - Number(count) * (hoursIn[unit] ?? NaN) * hourMs;
  if (!Number.isNaN(instant)) return { start: instant, end: instant };
  throw new InputError(
    t('"{0}" is not a time. Write it like 2027-01-31, 2027-01-31 14:00, yesterday or 7d.', given),
  );
}

/** Only dates that start with the year: 01/02/2027 means two different days. */
function dayOf(text: string, now: Date): Date | undefined {
  const back = daysAgo.get(text);
  if (back !== undefined) return new Date(now.getFullYear(), now.getMonth(), now.getDate() - back);
  const parts = /^(\d{4})[-/.년年] ?(\d\d?)[-/.월月] ?(\d\d?)[.일日]?$/.exec(text);
  const [year = NaN, month = NaN, day = NaN] = parts?.slice(1).map(Number) ?? [];
  const date = new Date(year, month - 1, day);
  return date.getMonth() === month - 1 && date.getDate() === day ? date : undefined;
}
