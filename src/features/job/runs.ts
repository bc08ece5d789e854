import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { Log } from '../../base/log';
import { slug } from '../../base/paths';
import { isAlive, ownMark } from '../../base/process';
import { makePrivateFolder, stateFolder } from '../../base/state';
import { mebibyte, writeText } from '../../base/text';
import { WriteQueue } from '../../base/write-queue';

const runSchema = z.object({
  id: z.string(),
  job: z.string(),
  desk: z.string(),
  /** Whether a trigger started it, as against the user. */
  triggered: z.boolean(),
  state: z.enum(['running', 'done', 'failed', 'over-budget', 'timed-out', 'stopped']),
  startedAt: z.number(),
  endedAt: z.number().optional(),
  costUsd: z.number(),
  /** Why it did not end well. */
  reason: z.string().optional(),
  /** The file that keeps its answer. */
  answerFile: z.string().optional(),
});

export type Run = z.output<typeof runSchema>;

/** `text` is the answer, and empty unless the desk gave one. */
export type RunResult = Run & { ok: boolean; text: string };

/** With the office that wrote it, since a run whose office has died will never record its end. */
const recordSchema = runSchema.extend({ office: z.string() });

/** Some ten thousand runs. Older ones stay in the log, and are not listed. */
const listedBytes = 4 * mebibyte;

/** The runs of one folder's jobs. Only the office writes. */
export class Runs {
  private readonly folder: string;
  private readonly writes = new WriteQueue();
  private readonly log: Log<typeof recordSchema>;

  constructor(workspace: string) {
    this.folder = path.join(stateFolder(workspace), 'runs');
    this.log = new Log(path.join(this.folder, 'runs.jsonl'), recordSchema);
  }

  /** Newest first. */
  list(): Run[] {
    const latest = new Map<string, z.output<typeof recordSchema>>();
    for (const run of this.log.read(listedBytes)) latest.set(run.id, run);
    return [...latest.values()]
      .reverse()
      .map(({ office, ...run }) =>
        run.state === 'running' && !isAlive(office)
          ? { ...run, state: 'failed', reason: t('The office ended during the run.') }
          : run,
      );
  }

  /** The runs that ended from a time on, oldest first. Older ones are not read. */
  endedSince(since: number): Run[] {
    return this.log
      .recent(({ startedAt, endedAt = startedAt }) => endedAt < since)
      .filter(({ endedAt }) => endedAt !== undefined && endedAt >= since);
  }

  record(run: Run): void {
    this.log.append({ ...run, office: ownMark() });
  }

  /** A run that has been paid for gives its answer even if the disk is full. */
  recordEnd(run: Run): void {
    this.writes.add(() => this.record(run));
  }

  keepAnswer({ job, id }: Run, text: string): string {
    const file = path.join(
      makePrivateFolder(this.folder),
      `${slug(job, 32) || 'run'}-${id.slice(0, 13)}.md`,
    );
    writeText(file, text);
    return file;
  }
}

/** What to tell the user of a run that has ended, if it went wrong. */
export function failureOf({ job, state }: Run): string | undefined {
  if (state === 'done' || state === 'stopped') return undefined;
  return t('The job "{0}" did not succeed: {1}.', job, describeRunState(state));
}

export function describeRunState(state: Run['state']): string {
  switch (state) {
    case 'running':
      return t('running');
    case 'done':
      return t('done');
    case 'failed':
      return t('failed');
    case 'over-budget':
      return t('over budget');
    case 'timed-out':
      return t('timed out');
    case 'stopped':
      return t('stopped');
  }
}
