import type { Editor } from '../editor';

export function addJob(editor: Editor): void {
  void editor;
}
