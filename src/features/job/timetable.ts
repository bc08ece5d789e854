/* A schedule as a form has it, and the cron lines that stand for it. Pages import this too. */

export const repeats = [
  'never',
  'daily',
  'weekdays',
  'weekly',
  'monthly',
  'hourly',
  'cron',
] as const;

/** Only these come round evenly, since cron counts hours from each midnight. */
export const hourSteps = [1, 2, 3, 4, 6, 8, 12];
export const lastDay = 'L';

/** Each kind of `repeat` reads only some of the rest, so that trying another loses nothing. */
export interface Timetable {
  repeat: (typeof repeats)[number];
  /** As HH:MM. */
  times: string[];
  /** Sunday is 0. */
  weekdays: number[];
  /** A day of the month, or `lastDay`. */
  day: string;
  hours: number;
  /** Cron lines, for what the others cannot say. */
  lines: string[];
}

/** One cron line, or several where the times differ in their minutes. */
export type CronLines = string | string[];

const blank: Timetable = {
  repeat: 'never',
  times: ['09:00'],
  weekdays: [1],
  day: '1',
  hours: 2,
  lines: [],
};

export function cronOf(timetable: Timetable): CronLines | undefined {
  const lines = linesOf(timetable);
  return lines.length > 1 ? lines : lines[0];
}

function linesOf({ repeat, times, weekdays, day, hours, lines }: Timetable): string[] {
  switch (repeat) {
    case 'never':
      return [];
    case 'cron':
      return lines;
    case 'hourly':
      return [hours === 1 ? '0 * * * *' : `0 */${hours} * * *`];
    case 'daily':
      return linesAt(times, '* * *');
    case 'weekdays':
      return linesAt(times, '* * 1-5');
    case 'weekly':
      return linesAt(times, `* * ${weekdays.toSorted().join()}`);
    case 'monthly':
      return linesAt(times, `${day} * *`);
  }
}

function linesAt(times: string[], days: string): string[] {
  const hoursAt = new Map<number, number[]>();
  for (const time of new Set(times.toSorted())) {
    const [hour = 0, minute = 0] = time.split(':').map(Number);
    hoursAt.set(minute, [...(hoursAt.get(minute) ?? []), hour]);
  }
  return [...hoursAt].map(([minute, hours]) => `${minute} ${hours.join()} ${days}`);
}

export function timetableOf(cron: CronLines = []): Timetable {
  const lines = [cron].flat().map((line) => line.trim().replace(/\s+/g, ' '));
  if (lines.length === 0) return blank;
  return { ...blank, lines, ...(everyFewHours(lines) ?? atSetTimes(lines) ?? { repeat: 'cron' }) };
}

function everyFewHours(lines: string[]): Partial<Timetable> | undefined {
  const match = /^0 \*(?:\/(\d+))? \* \* \*$/.exec(lines.join('\n'));
  const hours = Number(match?.[1] ?? 1);
  return match && hourSteps.includes(hours) ? { repeat: 'hourly', hours } : undefined;
}

function atSetTimes(lines: string[]): Partial<Timetable> | undefined {
  const parts = lines.map((line) => /^(\d\d?) (\d\d?(?:,\d\d?)*) (.*)$/.exec(line) ?? []);
  const [days, ...others] = new Set(parts.map((part) => part[3]));
  const repeat = days !== undefined && others.length === 0 ? onDays(days) : undefined;
  const times = parts.flatMap(([, minute = '', hours = '']) =>
    hours.split(',').map((hour) => `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`),
  );
  return repeat && { ...repeat, times: [...new Set(times)].sort() };
}

function onDays(days: string): Partial<Timetable> | undefined {
  if (days === '* * *') return { repeat: 'daily' };
  if (/^\* \* (1-5|mon-fri)$/i.test(days)) return { repeat: 'weekdays' };
  const [, day] = /^0?([1-9]\d?|L) \* \*$/.exec(days) ?? [];
  if (day) return { repeat: 'monthly', day };
  // Both 0 and 7 are Sunday.
  const weekdays = /^\* \* ([0-7](?:,[0-7])*)$/.exec(days)?.[1]?.split(',');
  return weekdays && { repeat: 'weekly', weekdays: [...new Set(weekdays.map((one) => +one % 7))] };
}
