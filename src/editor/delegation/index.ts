import type { Editor } from '../editor';

export function addDelegation(editor: Editor): void {
  void editor;
}
