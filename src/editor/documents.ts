import { Range, Uri, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import { mergeLines } from '../base/merge';
import { realPath } from '../base/paths';
import { readText } from '../base/text';

/** Opens a file in the editor, at a line counted from 1. */
export async function showFile(file: string, line?: number): Promise<void> {
  const selection = line === undefined ? undefined : new Range(line - 1, 0, line - 1, 0);
  await window.showTextDocument(Uri.file(file), { selection });
}

export function rangeIn(
  document: TextDocument,
  { start, end }: { start: number; end: number },
): Range {
  return new Range(document.positionAt(start), document.positionAt(end));
}

/** The one replacement that turns the document into `after`, so the cursor stays and Undo works. */
export function changeTo(document: TextDocument, after: string): { range: Range; newText: string } {
  const before = document.getText();
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && before[head] === after[head]) head++;
  // Whole lines, so that no CRLF or emoji is cut in two.
  head = head > 0 ? before.lastIndexOf('\n', head - 1) + 1 : 0;
  while (tail < shared - head && before.at(-tail - 1) === after.at(-tail - 1)) tail++;
  while (tail > 0 && before.at(-tail - 1) !== '\n') tail--;
  const range = rangeIn(document, { start: head, end: before.length - tail });
  return { range, newText: after.slice(head, after.length - tail) };
}

/** Saving a file that the editor has read in the wrong encoding would destroy its text. */
export function refuseGarbled(document: TextDocument): void {
  if (document.getText().includes('\uFFFD')) readText(document.uri.fsPath);
}

export function editTo(document: TextDocument, after: string): WorkspaceEdit {
  refuseGarbled(document);
  const { range, newText } = changeTo(document, after);
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, range, newText);
  return edit;
}

/** The undoable edit from `before` to `after`. What has changed in the document since stays. */
export async function applyChange(
  document: TextDocument,
  before: string,
  after: string,
): Promise<boolean> {
  return workspace.applyEdit(editTo(document, mergeLines(before, after, document.getText())));
}

/** Like `applyChange`, and saves at once, unless that would also save the user's typing. */
export async function saveChange(
  document: TextDocument,
  before: string,
  after: string,
): Promise<void> {
  const wasDirty = document.isDirty;
  if ((await applyChange(document, before, after)) && !wasDirty) await document.save();
}

export function dirtyDocument(file: string): TextDocument | undefined {
  return workspace.textDocuments.find(
    ({ isDirty, uri }) => isDirty && uri.scheme === 'file' && realPath(uri.fsPath) === file,
  );
}
