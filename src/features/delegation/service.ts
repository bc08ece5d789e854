import path from 'node:path';
import { t } from '@vscode/l10n';
import { withAttachments } from '../attachments';
import { answer, delegate, pasteLine } from './delegate';
import { hasWaiter, Monitors } from './monitors';
import { currentOutcome, describeOutcome, type Outcome } from './outcome';
import type { Delegation } from './records';
import type { LiveDesk } from '../../core/desk/desk';
import type { Work } from '../../core/desk/work';
import { listOf } from './request';
import { freshEyesReview } from './review';
import { messageOf } from '../../base/errors';
import { delegateTask, delegateTool, monitorInOffice, requestDeskReview } from './operations';
import type { Office } from '../../core/office/office';

/** A review that a desk of the team is writing. */
interface DeskReview {
  delegation: Delegation;
  reviewer: LiveDesk;
  work: Work;
}

export function joinDelegation(office: Office): void {
  const { folder, operations, lifetime, needs } = office;
  const reminders = needs.notices('delegation');
  const reviews = new Set<DeskReview>();
  let isDeskWaiting = false;
  const monitors = new Monitors(folder, {
    reportsOn: (delegation) => delegation.desk !== undefined && !hasWaiter(delegation),
    report(outcome, { desk = '' }) {
      tellDesk(office, desk, outcome);
      if (outcome.status === 'timed-out') return;
      // This writes to disk, which must not hold up the other reports.
      setImmediate(() => reminders.withdraw(pasteLine(folder, outcome.file)));
    },
    changed(open) {
      isDeskWaiting = open.some(({ delegation }) => delegation.desk && delegation.monitor);
      for (const review of reviews) stopIfWithdrawn(folder, review);
    },
    failed: (error) => console.error(error),
  });
  lifetime.stayWhile(() => isDeskWaiting);
  lifetime.onClose(() => monitors.close());
  operations.handle(monitorInOffice, () => monitors.ready.then(() => undefined));

  operations.handle(delegateTask, async (input, call) => {
    const made = await delegateTask.run(input, call);
    if (call.caller.kind === 'desk') {
      const title = t('Paste this into the other app, to delegate "{0}".', made.title);
      reminders.tell({ key: made.paste, desk: call.caller.name, title, action: made.paste });
    }
    return made;
  });
  operations.offer(delegateTool);
  offerReviews(office, reviews);
}

/** It goes as an exchange, since those are stored and outlast a crash. */
function tellDesk({ exchanges, needs, team }: Office, desk: string, outcome: Outcome): void {
  const sentence = describeOutcome(outcome);
  if (!team.desks.some(({ name }) => name === desk)) {
    needs.tell({ desk, title: sentence, action: outcome.preview });
    return;
  }
  const quoted = outcome.preview && `\n\n${outcome.preview.replace(/^/gm, '> ')}`;
  // A result that is no text has no first lines to quote.
  const attached = outcome.result && !quoted ? [outcome.result] : [];
  const question = withAttachments(`${sentence} (${outcome.file})${quoted}`, attached);
  const file = outcome.status === 'deleted' ? undefined : (outcome.result ?? outcome.file);
  exchanges.send({ from: 'office', fromDesk: false, to: desk, question, delegation: { file } });
}

function stopIfWithdrawn(folder: string, { delegation, reviewer, work }: DeskReview): void {
  if (currentOutcome(folder, delegation).status !== 'cancelled') return;
  void reviewer.cancel(work, t('The review was withdrawn.'));
}

/** The desk only answers, so it needs no tool that writes; the office completes the request for it. */
function offerReviews(office: Office, reviews: Set<DeskReview>): void {
  const { folder } = office;
  office.operations.handle(requestDeskReview, async ({ desk, files, focus, waitMinutes }) => {
    const reviewer = office.desk(desk);
    const review = freshEyesReview(files, focus);
    const delegation = await delegate(folder, {
      ...review,
      reading: files,
      waitMinutes,
      staysInTeam: true,
    });
    const { file, title, resultFile, monitor } = delegation;
    const work = reviewer.deliver({
      kind: 'question',
      from: 'user',
      conversation: `review:${resultFile ?? file}`,
      isOneOff: true,
      text: `${review.task}\n\n${listOf(files.map((name) => path.resolve(folder, name)))}`,
      note: '[Desks] The text above is a request from the user. Your final message is saved as the review, so put all of it there.',
    });
    const underWay = { delegation, reviewer, work };
    reviews.add(underWay);
    work.outcome
      .finally(() => reviews.delete(underWay))
      .then((end) =>
        answer(folder, delegation, end.ok ? { result: end.text } : { reason: end.reason }),
      )
      .catch((error: unknown) => office.needs.tell({ desk, title: messageOf(error) }));
    return { file, title, status: 'pending' as const, preview: '', until: monitor?.until };
  });
}
