import path from 'node:path';
import { officeTopic } from '../../../core/desk/operations';
import type { Exchange } from '../../../core/exchange/exchange';
import { liveBoards } from '../live-boards';
import { updateTicket } from '../operations/tickets';
import { ticketIdIn, type Card } from '../ticket';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import type { Target } from '../../../editor/pickers';
import type { ShownRow } from '../../../editor/tree/row';
import { askForDecision, askForTicket, confirmStart, decideFrom } from './actions';
import { presentBoard } from './board';
import { boardPage } from './contract';
import { FolderQueue } from './folder-queue';
import { queueRows } from './rows';

export function addToEditor(editor: Editor): void {
  const { commands, tree } = editor;
  const queueOf = editor.perFolder((folder) => {
    const queue = folder.keep(new FolderQueue(folder));
    liveBoards.set(folder, queue.board);
    queue.onDidChangeRows(() => tree.refresh());
    queue.onDidChangeOther(() => tree.refresh());
    return queue;
  });
  editor.titles.push(
    (folder, subject) => queueOf(folder).board.lookUp(ticketIdIn(subject) ?? '')[0]?.title,
  );
  tree.add(queueRows(queueOf));
  const board = editor.pages.add(boardPage, (panel) => presentBoard(panel, queueOf(panel.folder)));

  commands.handle('desks.queue.open', async (target?: Target) => {
    board.open(await editor.pickFolder(target), {});
  });
  commands.handle('desks.queue.show', ({ folder, data }: ShownRow<Card>) => {
    if (data) queueOf(folder).reveal(data.file);
    board.open(folder, {});
  });
  commands.handle('desks.queue.openFile', async ({ folder, data }: ShownRow<Card>) => {
    if (data) await showFile(path.join(folder.path, data.file));
  });
  const setPaused =
    (paused: boolean) =>
    async ({ folder, data }: ShownRow<Card>): Promise<void> => {
      if (data) await folder.call(updateTicket, { id: data.file, paused });
    };
  commands.handle('desks.queue.pause', setPaused(true));
  commands.handle('desks.queue.resume', setPaused(false));
  commands.handle('desks.queue.add', async (target?: Target) =>
    askForTicket(await editor.pickFolder(target), target?.desk),
  );
  commands.handle('desks.queue.decide', async (target?: Target) =>
    askForDecision(await editor.pickFolder(target)),
  );
  commands.handle('desks.queue.decideFromExchange', async (row: ShownRow<Exchange>) => {
    if (row.data) await decideFrom(row.folder, row.data);
  });

  editor.beforeTeamStarts.push(async (folder) => {
    const { workspaceState } = editor.context;
    const key = `queue.previewed:${folder.path}`;
    // A team that runs on another computer has begun already, and taking it over has its own question.
    if (workspaceState.get(key) || folder.office.latest(officeTopic)?.runningOn) return true;
    const isConfirmed = await confirmStart(folder, queueOf(folder).board.tickets);
    if (isConfirmed) await workspaceState.update(key, true);
    return isConfirmed ?? true;
  });
}
