import type { Editor } from '../editor';

export function addSession(editor: Editor): void {
  void editor;
}
