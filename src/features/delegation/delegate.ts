import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { localTimestamp } from '../../base/day';
import { InputError, Refusal } from '../../base/errors';
import { isInside, realPath, shownPath, slug } from '../../base/paths';
import { createText, editText, writeText } from '../../base/text';
import type { FieldChanges } from '../../base/front-matter';
import { attachFile } from '../attachments';
import { readRequest, requestTextAt, type RequestState } from './outcome';
import { readProgress } from './progress';
import { activeFolder, isClosed, Records, usualFile, type Delegation } from './records';
import { requestText, titleOf, withFields, withWaiting, type Waiting } from './request';
import { lineHashesOf } from './typed-answer';

export interface Order {
  task: string;
  /** Files and folders that the receiver is to read. */
  reading: string[];
  title?: string;
  waitMinutes?: number;
  desk?: string;
  /** Keeps it out of the usual file, where the other app may look for work. */
  staysInTeam?: boolean;
}

const resultsFolder = 'ops/results';
const maxOpen = 200;
const maxAnswered = 30;

/** Writes a request into a file of its own. */
export async function delegate(folder: string, order: Order): Promise<Delegation> {
  const records = new Records(folder);
  const reading = order.reading.map((name) => existing(folder, name));
  within(folder, activeFolder);
  await makeRoom(folder, records);

  const { task, desk, waitMinutes } = order;
  const at = Date.now();
  const title = titleOf(order.title ?? task);
  const until = waitMinutes === undefined ? undefined : at + waitMinutes * 60_000;
  const monitor = until === undefined ? undefined : { since: at, until };

  for (let attempt = 0; ; attempt++) {
    const name = newName(title, at);
    const file = attempt === 0 && !order.staysInTeam ? usualFile : `${activeFolder}/${name}`;
    if (existsSync(path.join(folder, file))) continue;

    const resultFile = `${resultsFolder}/${name}`;
    const request = { file, title, at, resultFile };
    const text = requestText({ ...request, task, reading, until, from: desk ?? 'user' });
    const made = { ...request, desk, monitor, asked: lineHashesOf(text) };
    const kept = await records.update(file, (current) => {
      const isFree = !current || isAnswered(current);
      return isFree && createText(path.join(folder, file), text) ? made : current;
    });
    if (kept === made) return made;
  }
}

/** The one line to paste into the other app. */
export function pasteLine(folder: string, file: string): string {
  return t('In the folder {0}, read {1} and do what it asks.', folder, file);
}

/** The delegation of a request file. One that was written by hand is the user's. */
export function delegationAt(folder: string, name: string): Delegation {
  const file = shownPath(folder, within(folder, name));
  const known = new Records(folder).get(file);
  if (known) return known;
  if (path.posix.dirname(file) !== activeFolder || !existsSync(path.join(folder, file))) {
    throw new InputError(t('{0} is not a request in {1}.', name, activeFolder));
  }
  const seen = readRequest(folder, { file });
  const title = (seen.state === 'open' && seen.title) || path.basename(file);
  return { file, title, at: Date.now(), asked: askedIn(folder, file, seen) };
}

/** Like `delegationAt`, also for a hand-written request that no monitor has noticed yet. */
export async function requestAt(folder: string, file: string): Promise<Delegation> {
  await adoptHandWritten(folder);
  return delegationAt(folder, file);
}

/** People write the usual file by hand, and write the next request over the last one. */
export async function adoptHandWritten(folder: string): Promise<void> {
  const adopted = (current: Delegation | undefined): Delegation | undefined => {
    if (current && !isAnswered(current)) return current;
    const seen = readRequest(folder, { file: usualFile });
    // An answered request is also unclear for a moment, whenever it is saved.
    if (seen.state !== 'open' && (seen.state !== 'unclear' || current)) return current;
    const at = Date.now();
    const title = (seen.state === 'open' && seen.title) || path.basename(usualFile);
    return {
      file: usualFile,
      title,
      at,
      monitor: { since: at },
      asked: askedIn(folder, usualFile, seen),
    };
  };
  const records = new Records(folder);
  const current = records.get(usualFile);
  if (adopted(current) !== current) await records.update(usualFile, adopted);
}

/** Waits for a request from now on, or for longer, and says so in its file. */
export function startWaiting(
  folder: string,
  known: Delegation,
  minutes: number,
): Promise<Delegation> {
  return new Records(folder).update(known.file, async (current = known) => {
    if (isAnswered(current)) throw alreadyOver(current);
    const since = current.monitor?.since ?? Date.now();
    const until = Date.now() + minutes * 60_000;
    await sayWaiting(folder, current.file, { state: 'waiting', since, until });
    return { ...current, monitor: { since, until }, reported: undefined };
  });
}

/** Ends the wait. The request stands, unless it is withdrawn too. */
export function stopWaiting(
  folder: string,
  known: Delegation,
  withdraw: boolean,
): Promise<Delegation> {
  return new Records(folder).update(known.file, async (current = known) => {
    if (isAnswered(current)) throw alreadyOver(current);
    const state = withdraw ? 'withdrawn' : 'stopped';
    await sayWaiting(folder, current.file, { state, at: Date.now() });
    return { ...current, monitor: undefined };
  });
}

/** Rewrites the notice, unless the receiver has answered or is in the middle of saving. */
export async function sayWaiting(folder: string, file: string, waiting: Waiting): Promise<void> {
  if (!existsSync(path.join(folder, file))) return;
  await editText(within(folder, file), (text) => {
    if (text === undefined) throw new Refusal(t('{0} does not exist.', file));
    return readProgress(text).state === 'open' ? withWaiting(text, waiting, file) : text;
  });
}

/** Answers a request on behalf of a receiver that writes no files. */
export async function answer(
  folder: string,
  { file, resultFile }: Delegation,
  reply: { result: string } | { reason: string },
): Promise<void> {
  const { state } = readRequest(folder, { file });
  if (state === 'cancelled') return;
  if ('result' in reply && resultFile) writeText(within(folder, resultFile), `${reply.result}\n`);
  if (state !== 'open') return;
  await setAnswer(
    folder,
    file,
    'result' in reply ? completion(resultFile) : { status: 'declined', reason: reply.reason },
  );
}

/** Completes a request with what the user typed, or with a file of theirs. */
export async function answerByHand(
  folder: string,
  known: Delegation,
  given: { text: string } | { result: string },
): Promise<void> {
  const seen = readRequest(folder, known);
  if (seen.state === 'unclear') throw new Refusal(seen.problem);
  const lacksResult = seen.state === 'completed' && 'missing' in seen.result;
  if (seen.state !== 'open' && !lacksResult) throw alreadyOver(known);
  const result =
    'text' in given
      ? saveTyped(folder, known, given.text)
      : attachFile(folder, path.resolve(folder, given.result));
  await setAnswer(folder, known.file, completion(result));
}

/** The receiver may have begun a result of its own, which stays. */
function saveTyped(folder: string, { resultFile, title }: Delegation, text: string): string {
  let file = resultFile ?? `${resultsFolder}/${newName(title, Date.now())}`;
  while (!createText(within(folder, file), `${text.trim()}\n`))
    file = `${resultsFolder}/${newName(title, Date.now())}`;
  return file;
}

function completion(result: string | undefined): FieldChanges {
  return { status: 'completed', completed_at: localTimestamp(Date.now()), review_output: result };
}

async function setAnswer(folder: string, file: string, changes: FieldChanges): Promise<void> {
  await editText(within(folder, file), (text = '') => withFields(text, changes, file));
}

function newName(title: string, at: number): string {
  const parts = [localTimestamp(at).slice(0, 10), slug(title, 32), randomBytes(2).toString('hex')];
  return `${parts.filter(Boolean).join('-')}.md`;
}

/** What a hand-written request says, if it can be read and has no answer yet. */
function askedIn(folder: string, file: string, { state }: RequestState): string[] | undefined {
  return state === 'open' ? lineHashesOf(requestTextAt(folder, file) ?? '') : undefined;
}

function isAnswered(delegation: Delegation): boolean {
  return isClosed(delegation) || delegation.reported === 'completed-no-result';
}

function alreadyOver({ file }: Delegation): Refusal {
  return new Refusal(t('{0} is already answered or cancelled.', file));
}

async function makeRoom(folder: string, records: Records): Promise<void> {
  const all = records.all();
  const open = all.filter((one) => !isAnswered(one));
  const isPending = (one: Delegation): boolean => readRequest(folder, one).state === 'open';
  if (open.length >= maxOpen && open.filter(isPending).length >= maxOpen) {
    throw new Refusal(
      t('{0} requests are open in {1}. Withdraw or delete some.', maxOpen, activeFolder),
    );
  }
  for (const { file } of all.filter(isAnswered).slice(0, -maxAnswered)) {
    await records.update(file, (current) => (current && isAnswered(current) ? undefined : current));
  }
}

function existing(folder: string, name: string): string {
  const file = path.resolve(folder, name);
  if (!existsSync(file)) throw new InputError(t('{0} does not exist.', name));
  return shownPath(folder, file) || '.';
}

/** The absolute path, provided that no link leads it out of the workspace. */
function within(folder: string, name: string): string {
  const file = path.resolve(folder, name);
  if (isInside(folder, realPath(file))) return file;
  throw new InputError(t('{0} is outside the workspace.', name));
}
