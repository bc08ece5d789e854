import type { Editor } from '../editor';

export function addCost(editor: Editor): void {
  void editor;
}
