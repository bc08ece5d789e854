import path from 'node:path';
import { t } from '@vscode/l10n';
import { Cron } from 'croner';
import * as z from 'zod';
import { messageOf } from '../../base/errors';
import { describeSchedule } from './schedule';
import type { CronLines } from './timetable';

export const filePattern = z
  .string()
  .min(1)
  .max(1000)
  .refine((text) => !path.win32.isAbsolute(text) && !/^!|(^|[\\/])\.\.([\\/]|$)/.test(text), {
    error: () => t('Name files inside the folder, such as "inbox/*.csv".'),
  });

export const cron = z
  .string()
  .max(200)
  .superRefine((text, context) => {
    const message = faultIn(text);
    // Else a union that it is part of would say only "Invalid input".
    if (message) context.addIssue({ code: 'custom', message, continue: true });
  });

function faultIn(line: string): string | undefined {
  try {
    return scheduleOf(line).nextRun() ? undefined : t('That day never comes.');
  } catch (error) {
    return `${t('Write five fields, as in "0 9 * * 1-5".')} ${messageOf(error)}`;
  }
}

export const triggersSchema = z
  .strictObject({
    files: z
      .union([z.array(filePattern).max(100), filePattern.transform((one) => [one])])
      .optional()
      .describe('Run when a file that matches has arrived or changed, such as "inbox/*.csv".'),
    removedFiles: z.boolean().optional().describe('Also run when one of those files is removed.'),
    blockedTickets: z.int().positive().optional().describe('Run when this many are blocked.'),
    emptyQueue: z.boolean().optional().describe('Run when no ticket is left to do.'),
    staleHandoffDays: z
      .int()
      .positive()
      .optional()
      .describe("Run when a desk's handoff has not been updated for this many days."),
    cron: z
      .union([cron, z.array(cron).min(1).max(24)])
      .optional()
      .describe(
        'Run on a schedule in local time, such as "0 9 * * 1-5" for weekdays at 9, or on each of several.',
      ),
  })
  .describe('What starts the job by itself while the team is started. You approve it once.');

export type Triggers = z.output<typeof triggersSchema>;

function scheduleOf(text: string): Cron {
  return new Cron(text, { mode: '5-part' });
}

/** The first scheduled time that lies after `since`, or infinity. */
export function nextRun(lines: CronLines, since: number): number {
  const times = [lines].flat().map((line) => scheduleOf(line).nextRun(new Date(since)));
  return Math.min(...times.map((time) => time?.getTime() ?? Infinity));
}

/** What conditions are checked against. What no trigger asks about is left out. */
export interface TeamSnapshot {
  queue?: { blocked: number; unfinished: number };
  handoffs?: readonly { desk: string; ageDays: number }[];
}

/** The conditions that hold, each under a key that stays the same for as long as it holds. */
export function conditionsMet(
  on: Triggers,
  { queue, handoffs = [] }: TeamSnapshot,
): Map<string, string> {
  const met = new Map<string, string>();
  if (queue && queue.blocked >= (on.blockedTickets ?? Infinity)) {
    met.set('blocked', `Blocked tickets: ${queue.blocked}.`);
  }
  if (on.emptyQueue && queue?.unfinished === 0) met.set('empty', 'The queue is empty.');
  for (const { desk, ageDays } of handoffs) {
    if (ageDays >= (on.staleHandoffDays ?? Infinity)) {
      met.set(`stale:${desk}`, `The handoff of ${JSON.stringify(desk)} is ${ageDays} days old.`);
    }
  }
  return met;
}

/** Whether a scheduled time lies after `since` and has come. Several missed ones count as one. */
export function isDue(lines: CronLines, since: number, now: number): boolean {
  return nextRun(lines, since) <= now;
}

export function describeTriggers(on: Triggers = {}): string[] {
  return [
    on.files?.length && t('when {0} changes', on.files.join(', ')),
    on.files?.length && on.removedFiles && t('when such a file is removed'),
    on.blockedTickets && t('when {0} or more tickets are blocked', on.blockedTickets),
    on.emptyQueue && t('when the queue is empty'),
    on.staleHandoffDays && t('when a handoff is {0} days old', on.staleHandoffDays),
    on.cron && describeSchedule(on.cron),
  ].filter((text) => typeof text === 'string');
}

export function hasTriggers(on: Triggers | undefined): on is Triggers {
  return describeTriggers(on).length > 0;
}
