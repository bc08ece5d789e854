import { gist } from '../../base/excerpt';
import { groupBy } from '../../base/groups';
import { stateFolder } from '../../base/state';
import { readText } from '../../base/text';
import { deskFolder } from '../../core/desk/conversations';
import type { Entry } from '../../core/desk/entry';
import { historySince } from '../../core/desk/history';
import { type Heading, isForMessage, Journal, revisionSubject, type Change } from '../changes';
import { Runs, type Run } from '../job';
import { subjectOf, type Proof, type Ticket, finishTimes, outcomeOf, type Card } from '../queue';
import { lastWordIn } from './last-word';
import { isWithin, type Span } from './period';
import type { Sources, Status } from './status';

/** Something that was done: a ticket, a run of a job, or a message that led to changed files. */
export interface Result {
  kind: 'ticket' | 'job' | 'message';
  id: string;
  title: string;
  at: number;
  desk: string | null;
  /** The desk's own summary, or else its evidence. */
  outcome: string;
  proof: Proof;
  /** Those that it changed, less what was undone. */
  files: string[];
  /** Newest first. */
  changes: Change[];
  /** `null` for a message, since the ledger does not tell messages apart. */
  costUsd: number | null;
  /** A ticket's own file. */
  file?: string;
}

/** A result of which only the time has been read, since only the newest may be wanted. */
interface Found {
  at: number;
  read(): Omit<Result, 'at' | 'files'> | undefined;
}

const maxTitleLength = 120;

export function resultsIn(
  { folder, board }: Sources,
  span: Span,
  limit: number,
  costOf: (ticket: Card) => number,
): Pick<Status, 'done' | 'moreDone' | 'undated'> {
  const journal = new Journal(folder, stateFolder(folder));
  const finishedAt = finishTimes(folder);
  const finished = board.tickets.filter(({ status }) => status === 'done');
  const headings = journal.find().filter(({ undoes }) => !undoes);
  const bySubject = groupBy(headings, ({ subject = '' }) => subject);

  const ticketResult = (ticket: Ticket): ReturnType<Found['read']> => {
    const { id, title, file, owner: desk } = ticket;
    const proof = ticket.undone ? 'undone' : (ticket.proof ?? 'unverified');
    const changes = changesOf(journal, bySubject.get(subjectOf(ticket)));
    const outcome = outcomeOf(ticket) ?? '';
    return {
      kind: 'ticket',
      id,
      title,
      file,
      desk,
      outcome,
      proof,
      changes,
      costUsd: costOf(ticket),
    };
  };
  // A ticket's time is written in whole seconds.
  const bySecond = { ...span, start: span.start - (span.start % 1000) };
  const found = [
    ...finished.flatMap((ticket): Found[] => {
      const at = finishedAt(ticket);
      return at !== undefined && isWithin(bySecond, at)
        ? [{ at, read: () => ticketResult(ticket) }]
        : [];
    }),
    ...jobResults(journal, headings, span),
    ...messageResults(journal, headings.filter(isForMessage), span),
  ];

  const done = found
    .reverse()
    .sort((a, b) => b.at - a.at)
    .slice(0, limit)
    .flatMap((each) => {
      const result = each.read();
      return result ? { ...result, at: each.at, files: filesOf(result.changes) } : [];
    });
  const undated = finished.filter((ticket) => finishedAt(ticket) === undefined).length;
  return { done, moreDone: Math.max(0, found.length - limit), undated };
}

/** Each job's latest run, and the earlier ones that changed files. A job may run every minute. */
function jobResults(journal: Journal, headings: readonly Heading[], span: Span): Found[] {
  const runs = new Runs(journal.folder)
    .endedSince(span.start)
    .filter(({ state, endedAt }) => state === 'done' && isWithin(span, endedAt));
  const latest = new Map(runs.map((run) => [run.job, run]));
  const byConversation = groupBy(headings, ({ conversation = '' }) => conversation);
  const headingsOf = (run: Run): Heading[] | undefined => byConversation.get(`job:${run.id}`);
  return runs
    .filter((run) => latest.get(run.job) === run || headingsOf(run))
    .map((run) => ({
      at: run.endedAt ?? run.startedAt,
      read: () => {
        const changes = changesOf(journal, headingsOf(run));
        return {
          kind: 'job',
          ...{ id: run.id, title: run.job, desk: run.desk, costUsd: run.costUsd },
          outcome: (run.answerFile && readText(run.answerFile)?.trim()) ?? '',
          proof: proofOf(changes),
          changes,
        };
      },
    }));
}

/** What desks changed for a message and the comments on it, with its words and their last. */
function messageResults(journal: Journal, headings: readonly Heading[], span: Span): Found[] {
  const histories = new Map<string, Entry[]>();
  const entriesOf = ({ desk, work }: Heading): Entry[] => {
    const entries =
      histories.get(desk) ??
      historySince(deskFolder(stateFolder(journal.folder), desk), span.start);
    histories.set(desk, entries);
    return entries.filter((entry) => entry.work === work);
  };
  const read = (versions: readonly Heading[]): ReturnType<Found['read']> => {
    const changes = changesOf(journal, versions);
    const [latest] = changes;
    if (!latest) return undefined;
    const asked = versions
      .toReversed()
      .flatMap(entriesOf)
      .find((entry) => entry.kind === 'message');
    return {
      kind: 'message',
      id: latest.id,
      title: gist(asked?.text ?? filesOf(changes).join(', '), maxTitleLength),
      desk: latest.desk,
      outcome: lastWordIn(entriesOf(latest))?.text ?? '',
      proof: proofOf(changes),
      changes,
      costUsd: null,
    };
  };
  return [...groupBy(headings, revisionSubject).values()].flatMap((versions) => {
    const latest = versions.find(({ at }) => isWithin(span, at));
    if (!latest) return [];
    return { at: latest.at, read: () => read(versions.filter(({ at }) => at <= latest.at)) };
  });
}

function changesOf(journal: Journal, headings?: readonly Heading[]): Change[] {
  return headings ? journal.changes({ ids: headings.map(({ id }) => id) }) : [];
}

/** Of work that has no ticket, and so no check. Its outcome tells of the latest change. */
function proofOf([latest]: readonly Change[]): Proof {
  return latest?.files.some(({ undone }) => undone) ? 'undone' : 'unverified';
}

function filesOf(changes: readonly Change[]): string[] {
  const files = changes.flatMap((change) => change.files).filter(({ undone }) => !undone);
  return [...new Set(files.map(({ path }) => path))].sort();
}
