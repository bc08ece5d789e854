import type { Editor } from '../../../editor/editor';
import type { Target } from '../../../editor/pickers';
import { conversationPage } from './contract';
import { present, showMoment } from './page';

export function addToEditor(editor: Editor): void {
  const page = editor.pages.add(conversationPage, (panel) =>
    present(panel, editor.context.workspaceState),
  );
  editor.tree.add({ deskNote: () => ({ click: 'desks.openConversation' }) });
  editor.commands.handle('desks.openConversation', async (target?: Target & { at?: number }) => {
    const { folder, desk } = await editor.pickDesk(target);
    const panel = page.open(folder, { desk: desk.name });
    if (target?.at !== undefined) showMoment(panel, target.at);
  });
}
