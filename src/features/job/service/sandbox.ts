import { existsSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { Store } from '../../../base/store';
import type { Office } from '../../../core/office/office';
import { sandboxesIn } from '../../sandbox';
import { Approvals, fingerprintOf } from '../approvals';
import { readJobs } from '../job';
import { Runs } from '../runs';

const schema = z.object({
  /** The jobs that ran commands before there was a sandbox, and still run outside it. */
  outside: z
    .array(z.object({ name: z.string(), fingerprint: z.string(), isDecided: z.boolean() }))
    .default([]),
});

/** Nobody watches a job, so one that was in use is sandboxed only once the user agrees, or once it is edited. */
export function askBeforeSandboxingJobs(office: Office): void {
  const store = new Store(path.join(office.state, 'jobs-outside-sandbox.json'), schema);
  if (!existsSync(store.file)) store.write({ outside: jobsInUse(office.folder) });

  const outside = (): z.output<typeof schema>['outside'] => {
    const stored = store.read().outside;
    const jobs = stored.length > 0 ? validJobs(office.folder) : [];
    return stored.filter((old) =>
      jobs.some(({ name, fingerprint }) => name === old.name && fingerprint === old.fingerprint),
    );
  };
  sandboxesIn(office).isExempt = ({ work }) =>
    work?.message.isOneOff === true &&
    outside().some(({ name }) => work.message.subject === `job:${name}`);

  const decide = (name: string, staysOutside: boolean): void => {
    const kept = store.read().outside.filter((job) => staysOutside || job.name !== name);
    store.write({
      outside: kept.map((job) => (job.name === name ? { ...job, isDecided: true } : job)),
    });
  };
  office.needs.notices('job-sandbox').show(
    outside()
      .filter(({ isDecided }) => !isDecided)
      .map(({ name }) => ({
        key: name,
        desk: '',
        title: t('Run the job "{0}" in the sandbox from now on?', name),
        facts: [
          {
            label: t('If you approve'),
            text: t(
              'Its commands can write only in this folder, and each new host waits for you. Until you answer, it runs as before.',
            ),
          },
        ],
        choices: [
          {
            id: 'sandbox',
            label: t('Use the Sandbox'),
            approves: true,
            act: () => decide(name, false),
          },
          {
            id: 'outside',
            label: t('Keep It Outside'),
            approves: false,
            act: () => decide(name, true),
          },
        ],
      })),
  );
}

function validJobs(
  folder: string,
): { name: string; fingerprint: string; tools: readonly string[] }[] {
  try {
    return readJobs(folder).flatMap((one) =>
      'job' in one
        ? { name: one.name, fingerprint: fingerprintOf(one.job), tools: one.job.tools }
        : [],
    );
  } catch {
    // The triggers report a desks.json that cannot be read.
    return [];
  }
}

function jobsInUse(folder: string): z.output<typeof schema>['outside'] {
  const withCommands = validJobs(folder).filter(({ tools }) =>
    tools.some((tool) => tool.startsWith('Bash')),
  );
  if (withCommands.length === 0) return [];
  const [approvals, runs] = [new Approvals(folder), new Runs(folder).list()];
  return withCommands
    .filter(({ name }) => approvals.wasApproved(name) || runs.some(({ job }) => job === name))
    .map(({ name, fingerprint }) => ({ name, fingerprint, isDecided: false }));
}
