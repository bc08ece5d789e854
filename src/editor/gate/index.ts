import type { Editor } from '../editor';

export function addGate(editor: Editor): void {
  void editor;
}
