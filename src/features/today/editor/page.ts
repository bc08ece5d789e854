import { l10n } from 'vscode';
import { Refusal } from '../../../base/errors';
import { entriesTopic, officeTopic } from '../../../core/desk/operations';
import { send } from '../../../core/exchange/operations';
import { answerNeed } from '../../../core/needs/operations';
import { chiefOf } from '../../../core/team/names';
import { runCommand } from '../../../editor/commands';
import { showFile } from '../../../editor/documents';
import type { Folder } from '../../../editor/folder';
import type { Panel, Presenter } from '../../../editor/pages/panel';
import { answerAttachRequests } from '../../attachments';
import { askForChanges, changesTopic } from '../../changes';
import { updateTicket, settleDecision, proveTicket } from '../../queue';
import { lastWordOf } from '../last-word';
import { statusOf } from '../status';
import { afterOpening, reachingBack } from '../visit';
import type { todayPage } from './contract';
import type { FolderToday } from './folder-today';

type Page = typeof todayPage;

const resultsAtATime = 20;
/** A busy team changes many times a second, and each refresh reads files. */
const refreshEveryMs = 150;

export function presentToday(panel: Panel<Page>, today: FolderToday): Presenter<Page> {
  const { folder } = panel;
  const { board } = today;
  let maxDone = resultsAtATime;
  let hasMore = false;
  today.visit = afterOpening(today.visit, Date.now());
  followChanges(panel, today);

  /** Whatever the user does here shows that they have looked. */
  const acting =
    <Input>(act: (input: Input) => unknown) =>
    async (input: Input): Promise<void> => {
      today.visit = { ...today.visit, lookedAt: Date.now() };
      await act(input);
      panel.refresh();
    };

  return {
    title: l10n.t('Today'),
    state() {
      const { since } = today.visit;
      const { team, needs, statuses: desks } = folder;
      const sources = { folder: folder.path, team, board, needs, desks };
      const status = statusOf(sources, { start: since, end: Date.now() + 1 }, maxDone);
      const name = chiefOf(team)?.name;
      const hasQueued = desks.some((desk) => desk.name === name && desk.queued > 0);
      hasMore = status.moreDone > 0;
      return {
        status,
        chief: name
          ? { name, hasQueued, lastWord: lastWordOf(folder.path, name, since) }
          : undefined,
        isStarted: folder.office.latest(officeTopic)?.started === true,
        runningOn: folder.office.latest(officeTopic)?.runningOn,
        problem: board.problem,
        focus: today.focus,
      };
    },
    requests: {
      ...answerAttachRequests(folder.path),
      tell: acting((message) => folder.call(send, { ...message, now: true })),
      answer: acting((answer) => folder.call(answerNeed, answer)),
      markDone: acting(({ file }) => markDone(folder, file)),
      settle: acting(({ file: id, as }) => folder.call(settleDecision, { id, as })),
      reopen: acting(({ file: id, text: note }) =>
        folder.call(updateTicket, { id, status: 'open', note }),
      ),
      askForChanges: acting(({ change, text: comment }) =>
        folder.call(askForChanges, { change, comment }),
      ),
      review: acting((data) => runCommand('desks.changes.review', { folder, data })),
      undo: acting((data) => runCommand('desks.changes.undo', { folder, data })),
      startTeam: acting(() => runCommand('desks.startTeam', { folder })),
      markSeen: acting(() => (today.visit = { since: Date.now(), lookedAt: Date.now() })),
      showEarlier: acting(() => {
        if (!hasMore) today.visit = reachingBack(today.visit, Date.now());
        maxDone += resultsAtATime;
      }),
      openDecision: acting(({ file }) => board.layout && showFile(board.layout.inside(file))),
      showTicket: acting((data) => runCommand('desks.queue.show', { folder, data })),
      open: acting(({ page }) => runCommand(`desks.${page}.open`, { folder })),
      openDesk: acting(({ desk }) => runCommand('desks.openConversation', { folder, desk })),
    },
  };
}

async function markDone(folder: Folder, id: string): Promise<void> {
  const { file, proof } = await folder.call(updateTicket, { id, status: 'done' });
  if (proof !== 'pending') return;
  const { title, status, blockedReason } = (await folder.call(proveTicket, { id: file })).ticket;
  if (status === 'done') return;
  const why = blockedReason ?? l10n.t('Its check failed; the output is in its log.');
  throw new Refusal(l10n.t('"{0}" is not done. {1}', title, why));
}

function followChanges(panel: Panel<Page>, today: FolderToday): void {
  const { folder } = panel;
  let timer: NodeJS.Timeout | undefined;
  const refreshSoon = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      panel.refresh();
    }, refreshEveryMs);
  };
  panel.keep({ dispose: () => clearTimeout(timer) });
  panel.keep(today.onDidChange(refreshSoon));
  panel.keep(folder.office.watch(changesTopic, (news) => news && refreshSoon()));
  panel.keep(
    folder.office.watch(entriesTopic, (news) => {
      if (news && news.desk === chiefOf(folder.team)?.name) refreshSoon();
    }),
  );
}
