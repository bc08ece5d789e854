import { statSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { mebibyte, readText } from '../../base/text';
import { readProgress, type Progress } from './progress';
import type { Delegation, Ending } from './records';
import { isAnotherRequest, withLf } from './request';
import { previewOf, readResult, type Result } from './result';
import { addedTo, isProse } from './typed-answer';

/** How a delegation stands, as its requester is told. */
export interface Outcome {
  file: string;
  title: string;
  status: Ending | 'pending';
  /** The first 20 lines of the result. */
  preview: string;
  result?: string;
  /** Why it was declined, why there is no result, or what is wrong with the file. */
  reason?: string;
}

/** What is on disk for one request. */
export type RequestState =
  | Exclude<Progress, { state: 'completed' }>
  | { state: 'completed'; at: number; result: Result }
  | { state: 'deleted' };

export function readRequest(
  folder: string,
  { file, resultFile, asked }: Pick<Delegation, 'file' | 'resultFile' | 'asked'>,
): RequestState {
  try {
    const text = requestTextAt(folder, file);
    if (text === undefined) return { state: 'deleted' };
    const progress = readProgress(text);
    const isWrittenOver =
      progress.state === 'open' && resultFile !== undefined && isAnotherRequest(text, resultFile);
    if (isWrittenOver) return { state: 'deleted' };
    if (progress.state !== 'completed') return progress;

    const output = progress.output ?? resultFile;
    const named = output
      ? readResult(folder, file, output)
      : { missing: t('"review_output" is not set.') };
    const inField =
      'missing' in named && progress.output && isProse(progress.output) && progress.output;
    const isElsewhere = 'file' in named && named.file !== file;
    const typed = !isElsewhere && ((asked && addedTo(text, asked)) || inField);
    const result = typed ? { file, preview: previewOf(typed) } : named;
    // A model may misjudge the time, but it cannot have finished after it saved.
    const savedAt = statSync(path.join(folder, file)).mtimeMs;
    return { state: 'completed', at: Math.min(progress.at ?? savedAt, savedAt), result };
  } catch (error) {
    return { state: 'unclear', problem: messageOf(error) };
  }
}

export function requestTextAt(folder: string, file: string): string | undefined {
  const text = readText(path.join(folder, file), 4 * mebibyte);
  return text && withLf(text);
}

export function currentOutcome(folder: string, delegation: Delegation): Outcome {
  return outcomeOf(delegation, readRequest(folder, delegation), Date.now());
}

export function outcomeOf(delegation: Delegation, seen: RequestState, now: number): Outcome {
  const { file, title, monitor, reported } = delegation;
  const until = monitor?.until ?? Infinity;
  const about = { file, title, preview: '' };
  switch (seen.state) {
    case 'open':
    case 'unclear': {
      const status = reported ?? (now >= until ? 'timed-out' : 'pending');
      return { ...about, status, ...(seen.state === 'unclear' && { reason: seen.problem }) };
    }
    case 'completed': {
      const { result, at } = seen;
      if ('missing' in result) {
        return { ...about, status: 'completed-no-result', reason: result.missing };
      }
      const isLate = reported === 'timed-out' || reported === 'completed-late' || at > until;
      const status = isLate ? 'completed-late' : 'completed';
      return { ...about, status, result: result.file, preview: result.preview };
    }
    case 'declined':
    case 'cancelled':
      return { ...about, status: seen.state, reason: seen.reason };
    case 'deleted':
      // Clearing away a request that was answered is no news.
      return { ...about, status: reported && reported !== 'timed-out' ? reported : 'deleted' };
  }
}

/**
 * How long an outcome must last before it is believed. Some programs save by deleting and writing
 * anew, and a receiver may set the status a moment before it writes the result.
 */
export function settlingMs({ status, file, result }: Outcome): number {
  if (status === 'completed-no-result' || result === file) return 5000;
  return status === 'deleted' ? 1000 : 0;
}

/** One sentence on how it stands. */
export function describeOutcome({ title, status, result = '', reason = '' }: Outcome): string {
  const sentence = {
    pending: () => t('"{0}" is not done yet.', title),
    completed: () => t('"{0}" is completed. The result is in {1}.', title, result),
    'completed-late': () => t('"{0}" was completed late. The result is in {1}.', title, result),
    'completed-no-result': () => t('"{0}" is marked completed, but has no result.', title),
    declined: () => t('"{0}" was declined.', title),
    cancelled: () => t('"{0}" was cancelled.', title),
    deleted: () => t('The request "{0}" was deleted before it was answered.', title),
    'timed-out': () =>
      t('The wait for "{0}" timed out. A late result will still be reported.', title),
  }[status]();
  return `${sentence} ${reason}`.trimEnd();
}

/** The whole report, with the start of the result. */
export function formatOutcome(outcome: Outcome): string {
  return `${describeOutcome(outcome)}\n\n${outcome.preview}`.trimEnd();
}
