import { t } from '@vscode/l10n';
import type { Day } from '../../base/day';
import type { Need } from '../../core/needs/need';
import type { Waiting } from './waiting';

/* Words that the page, the tree and the reports share. */

export function headingOf({ desk, kind, title }: Need): string {
  // In Korean and Japanese, a notice about a desk often begins with its name.
  const isNamed = kind === 'notice' && title.startsWith(desk);
  return desk && !isNamed ? `${desk}: ${title}` : title;
}

/** What a ticket or a decision wants of the user. */
export function wantText(waiting: Exclude<Waiting, Need>): string {
  if (waiting.kind === 'decision') {
    if (waiting.status === 'standing') return t('stands, but a desk has evidence against it');
    return waiting.status === 'proposed' ? t('proposed') : t('reopened');
  }
  return {
    task: t('your task'),
    review: t('to review'),
    stuck: t('waits for your answer'),
    mend: t('cannot go on'),
  }[waiting.wants];
}

export function dueText(
  { due, isLate }: { due?: Day; isLate: boolean },
  dayText = (day: Day): string => day,
): string | undefined {
  if (due === undefined) return undefined;
  return isLate ? t('late, due {0}', dayText(due)) : t('due {0}', dayText(due));
}

/** Such as "February 15", with the year unless it is this one. */
export function dayText(day: Day, language: string): string {
  const date = new Date(`${day}T12:00`);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(language, { year, month: 'long', day: 'numeric' });
}

export function needCountText(count: number): string {
  return count === 1 ? t('1 needs you') : t('{0} need you', count);
}
