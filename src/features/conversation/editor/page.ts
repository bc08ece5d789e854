import { workspace, type Memento } from 'vscode';
import { skillsIn } from '../../../agents';
import type { Entry } from '../../../core/desk/entry';
import type { Stretch } from '../../../core/desk/history';
import { entriesTopic } from '../../../core/desk/operations';
import type { Exchange } from '../../../core/exchange/exchange';
import { retry, send, withdraw } from '../../../core/exchange/operations';
import { answerNeed } from '../../../core/needs/operations';
import { findDesk } from '../../../core/team/names';
import { runCommand } from '../../../editor/commands';
import type { Focus } from '../../../editor/pages/contract';
import type { Panel, Presenter } from '../../../editor/pages/panel';
import { answerAttachRequests } from '../../attachments';
import { askForChanges, changesTopic } from '../../changes';
import { editDesk } from '../../org';
import { contextOf, type Context } from '../context';
import { compact } from '../operations';
import { recordsOf } from '../stretch';
import type { conversationPage, Overview } from './contract';
import { failureNotices, overviewOf } from './overview';

type Page = typeof conversationPage;

const entriesAtFirst = 100;
const entriesPerClick = 400;
/** Of those that were shown before the click. With thousands on a page, typing would lag. */
const entriesKept = 200;

/** What each page shows. `jumpedAt` is when it was sent there from elsewhere, such as a search. */
type Shown = Stretch & { jumpedAt?: number; focus?: Focus };
const stretches = new WeakMap<Panel<Page>, Shown>();

/** Brings what was said at a time into view. */
export function showMoment(panel: Panel<Page>, at: number): void {
  stretches.set(panel, {
    at,
    earlier: entriesAtFirst,
    later: entriesAtFirst,
    jumpedAt: Date.now(),
  });
  panel.refresh();
}

function showLatest(panel: Panel<Page>): Shown {
  const stretch = { at: Date.now(), earlier: entriesAtFirst, later: Infinity };
  stretches.set(panel, stretch);
  return stretch;
}

export function present(panel: Panel<Page>, memory: Memento): Presenter<Page> {
  const { folder } = panel;
  const { desk } = panel.params;
  const stretch = (): Shown => stretches.get(panel) ?? showLatest(panel);
  const dismissalKey = JSON.stringify(['dismissed', folder.path, desk]);
  // Text that is still streaming is not in the stored history yet.
  let streaming: Entry | undefined;
  let ends = { first: 0, last: 0 };
  const move = (to: Stretch): void => {
    stretches.set(panel, { ...stretch(), ...to });
    panel.refresh();
  };

  const context = (): Context | undefined => {
    const definition = findDesk(folder.team, desk);
    return definition && contextOf(folder.path, definition);
  };
  const overview = (): Overview => ({
    ...overviewOf(folder, desk),
    context: context(),
    dismissedAt: memory.get(dismissalKey, 0),
  });
  const showOverview = (changed: Exchange[] = []): void => {
    if (!panel.isVisible) return;
    const exchanges = changed.filter(({ from, to }) => from === desk || to === desk);
    panel.emit({ overview: overview(), exchanges });
  };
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
      // A fresh start empties the context, and changes nothing else.
      if (news.entry.kind === 'notice') showOverview();
    }),
  );

  return {
    title: desk,
    async state() {
      const shown = stretch();
      const records = await recordsOf(folder.path, desk, shown);
      const { entries, hasLater } = records;
      if (!hasLater) shown.later = Infinity;
      if (streaming && !hasLater && !entries.some(({ id }) => id === streaming?.id))
        entries.push(streaming);
      ends = { first: entries[0]?.at ?? 0, last: entries.at(-1)?.at ?? 0 };
      if (shown.jumpedAt)
        shown.focus ??= { id: nearest(entries, shown.at)?.id ?? '', at: shown.jumpedAt };
      return { ...records, overview: overview(), focus: shown.focus };
    },
    requests: {
      ...answerAttachRequests(folder.path),
      send(message) {
        if (stretch().later !== Infinity) {
          showLatest(panel);
          panel.refresh();
        }
        return folder.call(send, { to: desk, ...message });
      },
      withdraw: (input) => folder.call(withdraw, input),
      answer: (answer) => folder.call(answerNeed, answer),
      retry: (input) => folder.call(retry, input),
      async dismiss() {
        await memory.update(dismissalKey, Date.now());
        showOverview();
        for (const { id } of failureNotices(folder, desk))
          await folder.call(answerNeed, { id, choice: 'dismiss' });
      },
      compact: () => folder.call(compact, { desk }),
      setModel: (changes) => folder.call(editDesk, { desk, changes }),
      listSkills: () => skillsIn(findDesk(folder.team, desk)?.cwd ?? folder.path),
      act: ({ action }) => runCommand(`desks.${action}`, { folder, desk }),
      askForChanges: (input) => folder.call(askForChanges, input),
      actOnChange: ({ action, ...data }) => runCommand(`desks.changes.${action}`, { folder, data }),
      showTicket: (data) => runCommand('desks.queue.show', { folder, data }),
      showDesk: (other) => runCommand('desks.openConversation', { folder, ...other }),
      showEarlier: () => move({ at: ends.first, earlier: entriesPerClick, later: entriesKept }),
      showLater: () => move({ at: ends.last, earlier: entriesKept, later: entriesPerClick }),
    },
  };
}

function nearest(entries: readonly Entry[], time: number): Entry | undefined {
  return entries.toSorted((a, b) => Math.abs(a.at - time) - Math.abs(b.at - time))[0];
}
