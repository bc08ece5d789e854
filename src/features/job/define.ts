import { t } from '@vscode/l10n';
import * as z from 'zod';
import { FieldError } from '../../base/errors';
import { editText } from '../../base/text';
import { isRecord, parseWith } from '../../base/validate';
import { fileOperation, onlyUser } from '../../core/operation';
import { configFile, valueIn, withValue } from '../../core/team/config';
import { loadTeam } from '../../core/team/team';
import { jobName, jobSchema, noSuchJob, readJobs, requireRoom } from './job';
import { faultsOf } from './obstacles';
import { jobChanges, withJobValues, type JobValues } from './values';

export const addJob = fileOperation({
  name: 'jobs.add',
  description: 'Add a job to desks.json.',
  input: z.object({ name: z.string().trim().pipe(jobName), values: jobChanges }),
  callers: onlyUser,
  async run({ name, values }, { folder }): Promise<{ name: string }> {
    await editText(configFile(folder), (text) => {
      if (keyOf(text, name) !== undefined) {
        throw new FieldError({ name: t('A job has this name already.') });
      }
      const added = withJobValues(withValue(text, ['jobs', name], {}), name, values);
      requireRoom(valueIn(added, ['jobs']));
      return checked(folder, added, name, values);
    });
    return { name };
  },
});

export const editJob = fileOperation({
  name: 'jobs.edit',
  description: "Change some of a job's values. The rest of desks.json stays as it is.",
  input: z.object({ name: jobName, changes: jobChanges }),
  callers: onlyUser,
  async run({ name, changes }, { folder }): Promise<{ name: string }> {
    await editText(configFile(folder), (text) => {
      const key = requireKey(folder, text, name);
      return checked(folder, withJobValues(text, key, changes), key, changes);
    });
    return { name };
  },
});

export const removeJob = fileOperation({
  name: 'jobs.remove',
  description: 'Take a job out of desks.json. Its past runs are kept.',
  input: z.object({ name: jobName }),
  callers: onlyUser,
  async run({ name }, { folder }): Promise<{ name: string }> {
    await editText(configFile(folder), (text) =>
      withValue(text, ['jobs', requireKey(folder, text, name)], undefined),
    );
    return { name };
  },
});

/** What the text of desks.json holds for a job, unchecked. */
export function entryIn(source: string | undefined, name: string): unknown {
  const key = keyOf(source, name);
  return key === undefined ? undefined : valueIn(source, ['jobs', key]);
}

/** The file may spell a name with decomposed letters. */
function keyOf(source: string | undefined, name: string): string | undefined {
  const jobs = valueIn(source, ['jobs']);
  return Object.keys(isRecord(jobs) ? jobs : {}).find((key) => key.normalize() === name);
}

function requireKey(folder: string, source: string | undefined, name: string): string {
  const key = keyOf(source, name);
  if (key === undefined) throw noSuchJob(name, readJobs(folder));
  return key;
}

/** A fault in a value that this change leaves alone does not hold it up. */
function checked(folder: string, text: string, key: string, changes: Partial<JobValues>): string {
  const job = parseWith(jobSchema, valueIn(text, ['jobs', key]));
  const faults = Object.entries(faultsOf(loadTeam(folder), key, job));
  const brought = faults.filter(([field]) => field in changes);
  if (brought.length > 0) throw new FieldError(Object.fromEntries(brought));
  return text;
}
