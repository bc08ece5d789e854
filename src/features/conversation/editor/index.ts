import { workspace } from 'vscode';
import type { Entry } from '../../../core/desk/entry';
import type { Need } from '../../../core/needs/need';
import type { Exchange } from '../../../core/exchange/exchange';
import { isRehearsal } from '../../../base/state';
import { entriesTopic } from '../../../core/desk/operations';
import { retry, send, withdraw } from '../../../core/exchange/operations';
import { answerNeed } from '../../../core/needs/operations';
import { deskHistory, listExchanges } from '../../../core/records';
import { findDesk } from '../../../core/team/names';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import { answerAttachRequests } from '../../attachments';
import { changesTopic, listChanges } from '../../changes';
import { canRetry } from '../../exchanges';
import type { Folder } from '../../../editor/folder';
import type { Panel, Presenter } from '../../../editor/pages/panel';
import type { Target } from '../../../editor/pickers';
import { conversationPage, type Overview } from './contract';

const entriesPerPage = 200;
/** More than a page's entries have on average, even where many of them ask several desks. */
const exchangesPerEntry = 5;
/** A failure is shown beside the input box only while it is among the desk's last few messages. */
const failuresLookBack = 3;

export function addToEditor(editor: Editor): void {
  const page = editor.pages.add(conversationPage, present);
  editor.tree.add({ deskNote: () => ({ click: 'desks.openConversation' }) });
  editor.commands.handle('desks.openConversation', async (target?: Target) => {
    const { folder, desk } = await editor.pickDesk(target);
    page.open(folder, { desk: desk.name });
  });
}

function present(panel: Panel<typeof conversationPage>): Presenter<typeof conversationPage> {
  const { folder } = panel;
  const { desk } = panel.params;
  let limit = entriesPerPage;
  // Text that is still streaming is not in the stored history yet.
  let streaming: Entry | undefined;

  const showOverview = (changed: Exchange[] = []): void =>
    panel.emit({
      overview: overviewOf(folder, desk),
      exchanges: changed.filter(({ from, to }) => from === desk || to === desk),
    });
  panel.keep(folder.onDidChange(() => showOverview()));
  panel.keep(folder.exchanges.onDidChange(showOverview));
  panel.keep(workspace.onDidGrantWorkspaceTrust(() => showOverview()));
  panel.keep(folder.office.onDidChange(() => panel.refresh()));
  panel.keep(folder.office.watch(changesTopic, (news) => news && panel.refresh()));
  panel.keep(
    folder.office.watch(entriesTopic, (news) => {
      if (news?.desk !== desk) return;
      streaming = news.entry.kind === 'text' ? news.entry : undefined;
      panel.emit({ entry: news.entry });
    }),
  );

  return {
    title: desk,
    async state() {
      const stored = await folder.call(deskHistory, { desk });
      const unstored =
        streaming && !stored.some(({ id }) => id === streaming?.id) ? [streaming] : [];
      const entries = [...stored.slice(-limit), ...unstored];
      const hasEarlier = stored.length > limit;
      const exchanges = await folder.call(listExchanges, { desk, last: limit * exchangesPerEntry });
      const since = hasEarlier ? (entries[0]?.at ?? 0) : 0;
      return {
        overview: overviewOf(folder, desk),
        entries,
        exchanges: exchanges.filter(({ at }) => Math.max(...Object.values(at)) >= since),
        changes: await folder.call(listChanges, { desk, since }),
        hasEarlier,
      };
    },
    requests: {
      ...answerAttachRequests(folder.path),
      send: (message) => folder.call(send, { to: desk, ...message }),
      withdraw: (input) => folder.call(withdraw, input),
      answer: (answer) => folder.call(answerNeed, answer),
      retry: (input) => folder.call(retry, input),
      act: ({ action }) => runCommand(`desks.${action}`, { folder, desk }),
      actOnChange: ({ action, ...data }) => runCommand(`desks.changes.${action}`, { folder, data }),
      showTicket: (data) => runCommand('desks.queue.show', { folder, data }),
      openFile: (data) => runCommand('desks.delegation.open', { folder, data }),
      showEarlier() {
        limit *= 2;
        panel.refresh();
      },
    },
  };
}

function overviewOf(folder: Folder, desk: string): Overview {
  const undelivered = folder.exchanges.recent
    .filter(({ to }) => to === desk)
    .filter(
      (exchange, age) =>
        exchange.state === 'queued' ||
        (age < failuresLookBack && canRetry(exchange) && !exchange.isWithdrawn),
    )
    .reverse();
  return {
    status: folder.statusOf(desk),
    description: findDesk(folder.team, desk)?.description,
    needs: folder.needs.filter(
      (need) => concerns(need, desk) && !undelivered.some((failed) => tellsOf(need, failed)),
    ),
    undelivered,
    rehearsal: isRehearsal(),
    restricted: !workspace.isTrusted,
  };
}

/** The team's cap pauses every desk, so each of them offers to raise it. */
function concerns(need: Need, desk: string): boolean {
  return need.desk === desk || (!need.desk && need.choices.some(({ id }) => id === 'raise'));
}

/** Whether this is the notice of a failure, which would repeat that message's own card. */
function tellsOf({ kind, title, action }: Need, { question, reason }: Exchange): boolean {
  if (kind !== 'notice' || !action || !reason) return false;
  return question.startsWith(action) && title.includes(reason);
}
