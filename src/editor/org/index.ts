import type { Editor } from '../editor';

export function addOrg(editor: Editor): void {
  void editor;
}
