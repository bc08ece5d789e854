import type { Editor } from '../editor';

export function addHandoff(editor: Editor): void {
  void editor;
}
