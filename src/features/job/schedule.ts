import { t } from '@vscode/l10n';
import cronstrue from 'cronstrue';
import 'cronstrue/locales/ja.js';
import 'cronstrue/locales/ko.js';
import { userLanguage } from '../../core/preferences';
import { lastDay, timetableOf, type CronLines } from './timetable';

/** A schedule in words. Those that the form makes read better in our own than in the library's. */
export function describeSchedule(cron: CronLines): string {
  const { repeat, times, weekdays, day, hours, lines } = timetableOf(cron);
  const at = times.map((time) => time.replace(/^0/, '')).join(', ');
  switch (repeat) {
    case 'daily':
      return t('every day at {0}', at);
    case 'weekdays':
      return t('Monday to Friday at {0}', at);
    case 'weekly':
      return t('every {0} at {1}', weekdays.map(weekdayName).join(', '), at);
    case 'monthly':
      return day === lastDay
        ? t('on the last day of each month at {0}', at)
        : t('on day {0} of each month at {1}', day, at);
    case 'hourly':
      return hours === 1 ? t('every hour') : t('every {0} hours', hours);
    default:
      return lines.map(describeLine).join('; ');
  }
}

function describeLine(cron: string): string {
  try {
    const locale = /^(ja|ko)/.exec(userLanguage())?.[0] ?? 'en';
    const style = { use24HourTimeFormat: true, trimHoursLeadingZero: true };
    return cronstrue.toString(cron, { locale, ...style });
  } catch {
    return t('on the schedule {0}', cron);
  }
}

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
