import type { Editor } from '../editor';

export function addQueue(editor: Editor): void {
  void editor;
}
