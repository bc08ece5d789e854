import { dayOf } from '../../base/day';

export const periodKinds = ['day', 'week', 'month', 'quarter'] as const;
export type PeriodKind = (typeof periodKinds)[number];

/** From `start` up to but without `end`, in epoch milliseconds. */
export interface Span {
  start: number;
  end: number;
}

/** A stretch of the local calendar. */
export interface Period extends Span {
  kind: PeriodKind;
  /** Such as `2026-03-02`, `2026-W10`, `2026-03` or `2026-Q1`. */
  name: string;
}

const weekMs = 7 * 86_400_000;

/** The day, week (from Monday, numbered as in ISO 8601), month or quarter in which `time` lies. */
export function periodAround(kind: PeriodKind, time: number): Period {
  const date = new Date(time);
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()];
  const at = (m: number, d = 1): number => new Date(year, m, d).getTime();
  switch (kind) {
    case 'day':
      return { kind, name: dayOf(time), start: at(month, day), end: at(month, day + 1) };
    case 'week': {
      const monday = day - ((date.getDay() + 6) % 7);
      const thursday = Date.UTC(year, month, monday + 3);
      const weekYear = new Date(thursday).getUTCFullYear();
      const week = Math.floor((thursday - Date.UTC(weekYear, 0, 1)) / weekMs) + 1;
      const name = `${weekYear}-W${twoDigits(week)}`;
      return { kind, name, start: at(month, monday), end: at(month, monday + 7) };
    }
    case 'month':
      return { kind, name: dayOf(time).slice(0, 7), start: at(month), end: at(month + 1) };
    case 'quarter': {
      const first = month - (month % 3);
      return { kind, name: `${year}-Q${first / 3 + 1}`, start: at(first), end: at(first + 3) };
    }
  }
}

export function isWithin({ start, end }: Span, time: number | undefined): boolean {
  return time !== undefined && start <= time && time < end;
}

function twoDigits(number: number): string {
  return String(number).padStart(2, '0');
}
