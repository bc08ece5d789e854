import type { Editor } from '../editor';

export function addArchive(editor: Editor): void {
  void editor;
}
