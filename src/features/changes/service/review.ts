import { t } from '@vscode/l10n';
import { InputError } from '../../../base/errors';
import { Turns } from '../../../base/turns';
import type { Office } from '../../../core/office/office';
import { changeOf, type Heading } from '../change';
import { askForChanges, undoChanges } from '../operations';
import { commentNote, undoneText } from '../prompts';
import { trackedRoots } from '../prune';
import { revisionSubject, withEarlierWork } from '../revisions';
import { undo, type Undone } from '../undo';
import type { Changes } from './changes';

/** Undo, and Ask for Changes. */
export function handleReviews(office: Office, changes: Changes): void {
  const { operations, roster } = office;
  const { tracker } = changes;
  const { journal } = tracker;
  const turns = new Turns();

  /** An undo of an undo concerns the desks whose work it puts back. */
  const tellDesks = (
    { id, desk, conversation, undoes }: Heading,
    result: Undone,
    isRedo: boolean,
  ): void => {
    for (const undone of undoes ? journal.find({ ids: undoes }) : [])
      tellDesks(undone, result, !isRedo);
    if (undoes) return;
    const own = new Set(journal.stepsOf(id).map(({ path }) => path.normalize()));
    const among = (paths: string[]): string[] => paths.filter((file) => own.has(file));
    const [restored, conflicts] = [among(result.restored), among(result.conflicts)];
    if (restored.length + conflicts.length === 0) return;
    roster.desk(desk).news.add(undoneText({ restored, conflicts }, isRedo), conversation);
  };

  // A second click must find the first undo done.
  operations.handle(undoChanges, (asked) =>
    turns.take(async () => {
      await tracker.catchUp();
      const request = { ...asked, changes: withEarlierWork(journal, asked.changes) };
      const result = await undo(tracker, [office.folder, ...trackedRoots(office.state)], request);
      for (const id of request.changes) tellDesks(journal.require(id), result, false);
      const works = request.changes.flatMap((id) => journal.worksBehind(journal.require(id)));
      for (const ticket of new Set(works.map((work) => changeOf(work, []).ticket))) {
        if (ticket) await changes.afterUndo?.(ticket);
      }
      changes.announce(result);
      return result;
    }),
  );

  operations.handle(askForChanges, async ({ change: id, comment }) => {
    await tracker.catchUp();
    const [change] = journal.changes({ ids: [journal.require(id).id] });
    if (!change || change.undoes) throw new InputError(t('No desk made the change "{0}".', id));
    if (change.ticket && (await changes.reopenTicket?.(change.ticket, change, comment))) return;
    office.desk(change.desk).deliver({
      kind: 'task',
      from: 'user',
      text: comment,
      note: commentNote(change.files),
      subject: change.ticket ? undefined : revisionSubject(change),
      // A job's conversation has limits of its own, and ends with its run.
      conversation: change.job ? undefined : change.conversation,
    });
  });
}
