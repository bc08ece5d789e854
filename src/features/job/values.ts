import { t } from '@vscode/l10n';
import * as z from 'zod';
import { isRecord } from '../../base/validate';
import { valueIn, withValue } from '../../core/team/config';
import { toolList } from '../../core/team/definition';
import { defaultTools, jobSchema } from './job';
import { cronOf, hourSteps, repeats, timetableOf } from './timetable';
import { cron, filePattern } from './triggers';

export const timetableSchema = z
  .object({
    repeat: z.enum(repeats),
    times: z.array(z.string()).max(24),
    weekdays: z.array(z.int().min(0).max(6)),
    day: z.string(),
    hours: z.literal(hourSteps),
    lines: z.array(z.string()),
  })
  .superRefine((timetable, context) => {
    const { repeat, times, weekdays } = timetable;
    if (repeat === 'never' || repeat === 'hourly') return;
    const lines = [cronOf(timetable) ?? []].flat();
    if (lines.length === 0 || (repeat !== 'cron' && times.includes(''))) {
      context.addIssue(t('Say at what time.'));
    } else if (repeat === 'weekly' && weekdays.length === 0) {
      context.addIssue(t('Choose at least one day.'));
    } else {
      const issues = lines.flatMap((line) => cron.safeParse(line).error?.issues ?? []);
      for (const { message } of issues) context.addIssue(message);
    }
  });

const amount = z.number().nullable();

/** A job as a form has it. An empty or null value is a key that is left out. */
const valuesSchema = z.object({
  desk: z.string(),
  prompt: z.string(),
  tools: z.array(z.string()).overwrite(toolList),
  output: z.string().trim(),
  ticket: z.string().trim(),
  effort: z.string(),
  budgetUsd: amount,
  timeoutMinutes: amount,
  schedule: timetableSchema,
  files: z.array(filePattern),
  removedFiles: z.boolean(),
  emptyQueue: z.boolean(),
  blockedTickets: amount,
  staleHandoffDays: amount,
});

export const jobChanges = valuesSchema.partial();

export type JobValues = z.output<typeof valuesSchema>;

/** Reads as much as it can, so that a job with a fault can be mended in the form. */
export function valuesOf(entry: unknown): JobValues {
  const job = isRecord(entry) ? entry : {};
  const on = isRecord(job.on) ? job.on : {};
  const text = (value: unknown): string => (typeof value === 'string' ? value : '');
  const texts = (value: unknown): string[] => [value].flat().map(text).filter(Boolean);
  // What is no number is shown as it is written.
  const number = (value: unknown): number | null => (value ?? null) as number | null;
  return {
    desk: text(job.desk),
    prompt: text(job.prompt),
    tools: toolList(job.tools ?? defaultTools),
    output: text(job.output),
    ticket: text(job.ticket),
    effort: text(job.effort),
    budgetUsd: number(job.budgetUsd),
    timeoutMinutes: number(job.timeoutMinutes),
    schedule: timetableOf(texts(on.cron)),
    files: texts(on.files),
    removedFiles: on.removedFiles === true,
    emptyQueue: on.emptyQueue === true,
    blockedTickets: number(on.blockedTickets),
    staleHandoffDays: number(on.staleHandoffDays),
  };
}

/** The text of desks.json with these values in the job under `key`, and the rest as it was. */
export function withJobValues(
  source: string | undefined,
  key: string,
  { schedule, ...changes }: Partial<JobValues>,
): string {
  const job = ['jobs', key];
  const set = (text: string, keys: string[], value: unknown): string =>
    JSON.stringify(valueIn(text, keys)) === JSON.stringify(value)
      ? text
      : withValue(text, keys, value);
  const given: [string, unknown][] = Object.entries(changes);
  const written = given
    .filter(([, value]) => value !== undefined)
    .map(([name, value]): [string, unknown] => [name, isLeftOut(name, value) ? undefined : value]);
  if (schedule) written.push(['cron', cronOf(schedule)]);
  const text = written.reduce(
    (text, [name, value]) =>
      set(text, [...job, ...(name in jobSchema.shape ? [] : ['on']), name], value),
    source ?? '',
  );
  const on = valueIn(text, [...job, 'on']);
  return isRecord(on) && Object.keys(on).length === 0 ? set(text, [...job, 'on'], undefined) : text;
}

/** An empty list of tools is written, since to leave it out would allow reading. */
function isLeftOut(name: string, value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0 && name !== 'tools';
  return value === null || value === false || value === '';
}
