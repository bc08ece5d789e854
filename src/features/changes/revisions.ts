import type { Heading } from './change';
import type { Journal } from './journal';

/* A piece of work and its revisions are one result. They share a subject. */

const prefix = 'change:';

/** The subject under which work is revised: its ticket, or else the change that it began with. */
export function revisionSubject({ id, subject = '' }: Heading): string {
  return subject.startsWith('ticket:') || subject.startsWith(prefix) ? subject : prefix + id;
}

/** Whether it was done for a message or a comment, and so for no ticket or job. */
export function isForMessage({ subject }: Heading): boolean {
  return subject === undefined || subject.startsWith(prefix);
}

/**
 * What to take back with these changes. A revision cannot come back into a file from which the work
 * before it has since been undone too, so that undo goes with its own.
 */
export function withEarlierWork(journal: Journal, ids: readonly string[]): string[] {
  const all = new Set(ids.map((id) => journal.require(id).id));
  const pathsOf = (id: string): string[] =>
    journal.stepsOf(id).flatMap(({ path, isUndone }) => (isUndone ? [] : path));
  for (const id of all) {
    const { at, undoes } = journal.require(id);
    if (!undoes) continue;
    const paths = new Set(pathsOf(id));
    const revisions = journal.find({ ids: undoes });
    const earlier = journal
      .find()
      .filter((work) =>
        revisions.some((one) => work.at < one.at && revisionSubject(work) === revisionSubject(one)),
      );
    for (const { undoneBy } of journal.changes({ ids: earlier.map((work) => work.id) })) {
      if (!undoneBy || journal.require(undoneBy).at < at) continue;
      if (pathsOf(undoneBy).some((path) => paths.has(path))) all.add(undoneBy);
    }
  }
  return [...all];
}
