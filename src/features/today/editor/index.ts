import { l10n, window } from 'vscode';
import type { Need } from '../../../core/needs/need';
import { answerNeed, needsTopic } from '../../../core/needs/operations';
import { runCommand, setContext } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import { showFailure, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Focus } from '../../../editor/pages/contract';
import type { Row, ShownRow } from '../../../editor/tree/row';
import type { Target } from '../../../editor/pickers';
import { askForReport } from './report';
import { needsPage } from './contract';
import { needIcons, quickChoice, withoutRepeats } from './summary';
import { Toasts } from './toasts';

/** The one list of all that waits for the user: in the tree, on a page, as a badge and a notification. */
export function addToEditor(editor: Editor): void {
  let focus: Focus | undefined;
  const page = editor.pages.add(needsPage, (panel) => {
    const { folder } = panel;
    panel.keep(folder.onDidChange(() => panel.refresh()));
    return {
      title: l10n.t('Needs You'),
      state: () => ({ needs: folder.needs, focus }),
      requests: {
        answer: (answer) => folder.call(answerNeed, answer),
        openDesk: ({ desk }) => runCommand('desks.openConversation', { folder, desk }),
      },
    };
  });
  const show = (folder: Folder, need?: Need): void => {
    if (need) focus = { id: need.id, at: Date.now() };
    page.open(folder, {}).refresh();
  };
  const everyNeed = (): { folder: Folder; need: Need }[] =>
    editor.folders.flatMap((folder) => folder.needs.map((need) => ({ folder, need })));

  const showCount = (): void => {
    const value = everyNeed().length;
    editor.tree.view.badge =
      value > 0 ? { value, tooltip: l10n.t('{0} waiting for you', value) } : undefined;
    setContext('desks.needsYou', value > 0);
  };
  editor.keep(editor.onDidChange(showCount));
  showCount();
  const toasts = new Toasts();
  editor.perFolder((folder) => {
    const known = new Set(folder.needs.map(({ id }) => id));
    folder.office.watch(needsTopic, (needs = []) => {
      toasts.hideIfStale();
      const due = withoutRepeats(needs);
      const unseen = due.filter(
        ({ id, desk }) =>
          !known.has(id) &&
          !editor.pages.isVisible('needs', folder, {}) &&
          !editor.pages.isVisible('conversation', folder, { desk }),
      );
      for (const { id } of due) known.add(id);
      notify(toasts, folder, unseen, show).catch(showFailure);
    });
  });
  editor.tree.add({ sections: (folder) => needRows(folder.needs) });

  editor.commands.handle('desks.needs.show', async (row?: ShownRow<Need>) => {
    show(await editor.pickFolder(row), row?.data);
  });
  editor.commands.handle('desks.today.report', async (target?: Target) =>
    askForReport(await editor.pickFolder(target)),
  );
  editor.commands.handle('desks.needs.next', () => {
    const all = everyNeed();
    const next = all[(all.findIndex(({ need }) => need.id === focus?.id) + 1) % all.length];
    if (next) show(next.folder, next.need);
    else window.setStatusBarMessage(l10n.t('Nothing needs you.'), 3000);
  });
  editor.commands.handle('desks.needs.dismiss', async ({ folder, data }: ShownRow<Need>) => {
    if (data) await folder.call(answerNeed, { id: data.id, choice: 'deny' });
  });
}

function needRows(needs: readonly Need[]): Row[] {
  if (needs.length === 0) return [];
  const rowOf = (need: Need): Row => ({
    id: need.id,
    label: headingOf(need),
    description: need.action,
    tooltip: [headingOf(need), need.action?.slice(0, 1000)].filter(Boolean).join('\n'),
    icon: needIcons[need.kind],
    tags: ['need', need.kind],
    click: 'desks.needs.show',
    data: need,
  });
  return [
    {
      id: 'needs',
      label: l10n.t('Needs you'),
      description: String(needs.length),
      icon: 'bell-dot',
      color: 'problemsWarningIcon.foreground',
      tags: ['needs'],
      expanded: true,
      children: needs.map(rowOf),
    },
  ];
}

function headingOf({ desk, kind, title }: Need): string {
  // In Korean and Japanese, a notice about a desk often begins with its name.
  const isNamed = kind === 'notice' && title.startsWith(desk);
  return desk && !isNamed ? `${desk}: ${title}` : title;
}

async function notify(
  toasts: Toasts,
  folder: Folder,
  needs: readonly Need[],
  show: (folder: Folder, need: Need) => void,
): Promise<void> {
  const [need] = needs;
  if (!need) return;
  const isAlone = needs.length === 1;
  const message = isAlone
    ? [headingOf(need), need.action?.slice(0, 200)].filter(Boolean).join(' — ')
    : l10n.t('{0} waiting for you', needs.length);
  const choice = isAlone ? quickChoice(need) : undefined;
  const review = l10n.t('Review');
  const buttons = choice ? [review, choice.label] : [review];
  const isOpen = ({ id }: Need): boolean => folder.needs.some((open) => open.id === id);
  const chosen = await toasts.show(withoutLinks(message), buttons, () => !needs.some(isOpen));
  if (chosen === undefined) return;
  // The notification centre keeps it, so its need may have been answered elsewhere by now.
  if (choice && isOpen(need) && chosen !== review) {
    await folder.call(answerNeed, { id: need.id, choice: choice.id });
  } else {
    show(folder, need);
  }
}
