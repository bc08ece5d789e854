import type { Editor } from '../editor';

export function addDesks(editor: Editor): void {
  editor.commands.handle('desks.refresh', () => editor.rescan());
}
