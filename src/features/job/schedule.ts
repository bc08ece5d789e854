import { t } from '@vscode/l10n';
import cronstrue from 'cronstrue';
import 'cronstrue/locales/ja.js';
import 'cronstrue/locales/ko.js';
import { userLanguage } from '../../core/preferences';

/** What a new job is offered. */
export const usualSchedules = ['0 9 * * *', '0 9 * * 1-5', '0 9 * * 1', '0 9 1 * *'];

/** A schedule in words. The usual ones read better in our own than in the library's. */
export function describeSchedule(cron: string): string {
  const [, minute = '', hour = '', days = ''] =
    /^(\d+) (\d+) (.*)$/.exec(cron.trim().replace(/\s+/g, ' ')) ?? [];
  const time = `${Number(hour)}:${minute.padStart(2, '0')}`;
  const [, date] = /^(\d+) \* \*$/.exec(days) ?? [];
  const [, weekday] = /^\* \* ([0-7])$/.exec(days) ?? [];
  if (days === '* * *') return t('every day at {0}', time);
  if (/^\* \* (1-5|mon-fri)$/i.test(days)) return t('Monday to Friday at {0}', time);
  if (weekday) return t('every {0} at {1}', weekdayName(Number(weekday)), time);
  if (date) return t('on day {0} of each month at {1}', date, time);
  try {
    const locale = /^(ja|ko)/.exec(userLanguage())?.[0] ?? 'en';
    const style = { verbose: true, use24HourTimeFormat: true, trimHoursLeadingZero: true };
    return cronstrue.toString(cron, { locale, ...style });
  } catch {
    return t('on the schedule {0}', cron);
  }
}

/** Both 0 and 7 are Sunday. */
function weekdayName(day: number): string {
  const names = [
    t('Monday'),
    t('Tuesday'),
    t('Wednesday'),
    t('Thursday'),
    t('Friday'),
    t('Saturday'),
  ];
  return names[day - 1] ?? t('Sunday');
}
