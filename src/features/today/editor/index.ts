import { l10n, window } from 'vscode';
import type { Need } from '../../../core/needs/need';
import { answerNeed } from '../../../core/needs/operations';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import type { ShownRow } from '../../../editor/tree/row';
import { afterOpening } from '../visit';
import type { Waiting } from '../waiting';
import { todayPage } from './contract';
import { FolderToday } from './folder-today';
import { addNotifications } from './notify';
import { presentToday } from './page';
import { askForReport } from './report';
import { todayRows } from './rows';
import { statusBar } from './status-bar';
import { keyOf } from './summary';

export function addToEditor(editor: Editor): void {
  const { commands, tree } = editor;
  const showStatus = statusBar(editor);
  const showCounts = (): void => {
    showStatus(everyWaiting().length);
    tree.refresh();
  };
  const todayOf = editor.perFolder((folder) => {
    const today = folder.keep(new FolderToday(folder, editor.context.workspaceState));
    today.board.on('tickets', showCounts).on('other', showCounts);
    return today;
  });
  const everyWaiting = (): { folder: Folder; waiting: Waiting }[] =>
    editor.folders.flatMap((folder) =>
      todayOf(folder).waiting.map((waiting) => ({ folder, waiting })),
    );
  editor.keep(editor.onDidChange(showCounts));
  showCounts();
  tree.add(todayRows(todayOf), 'first');

  const page = editor.pages.add(todayPage, (panel) => presentToday(panel, todayOf(panel.folder)));
  let lastShown: string | undefined;
  const show = (folder: Folder, waiting?: Waiting): void => {
    const today = todayOf(folder);
    lastShown = waiting && keyOf(waiting);
    today.focus = lastShown === undefined ? undefined : { id: lastShown, at: Date.now() };
    today.visit = afterOpening(today.visit, Date.now());
    page.open(folder, {}).refresh();
  };
  addNotifications(editor, show);

  commands.handle('desks.today.open', async (target?: Target) =>
    show(await editor.pickFolder(target)),
  );
  commands.handle('desks.today.report', async (target?: Target) =>
    askForReport(await editor.pickFolder(target)),
  );
  commands.handle('desks.needs.show', async (row?: ShownRow<Waiting>) => {
    const folder = await editor.pickFolder(row);
    show(folder, row?.data ?? todayOf(folder).waiting[0]);
  });
  commands.handle('desks.needs.next', () => {
    const all = everyWaiting();
    const last = all.findIndex(({ waiting }) => keyOf(waiting) === lastShown);
    const next = all[(last + 1) % all.length];
    if (next) show(next.folder, next.waiting);
    else window.setStatusBarMessage(l10n.t('Nothing needs you.'), 3000);
  });
  commands.handle('desks.needs.dismiss', async ({ folder, data }: ShownRow<Need>) => {
    if (data) await folder.call(answerNeed, { id: data.id, choice: 'deny' });
  });
}
