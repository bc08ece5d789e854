import path from 'node:path';
import { Range, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import { realPath } from '../../files/paths';
import { isHandoffName } from '../../handoff/locate';
import { readingOf, type Reading } from '../../handoff/roles';
import { defaultBudget } from '../../handoff/size';
import type { Editor } from '../editor';
import type { Folder } from '../folder';
import type { Handoffs } from './handoffs';

/** A handoff that is open in the editor, whether or not a desk has it. */
export interface OpenHandoff {
  file: string;
  /** Where its relative paths start. */
  root: string;
  budget: number;
  desk?: string;
}

/** Tells handoffs from other Markdown, and reads each version of one at most once. */
export class HandoffDocuments {
  private readonly readings = new WeakMap<TextDocument, { version: number; reading: Reading }>();
  private readonly realPaths = new WeakMap<TextDocument, string>();

  constructor(
    private readonly editor: Editor,
    readonly handoffsOf: (folder: Folder) => Handoffs,
  ) {}

  about(document: TextDocument | undefined): OpenHandoff | undefined {
    if (document?.languageId !== 'markdown' || document.uri.scheme !== 'file') return undefined;
    const file = this.realPaths.get(document) ?? realPath(document.uri.fsPath);
    this.realPaths.set(document, file);
    const folder = this.editor.folderOf(file);
    const handoffs = folder && this.handoffsOf(folder);
    const desk = handoffs?.deskOf(file);
    const isDefinition = folder?.team.files.some((each) => each.file === file);
    if (desk === undefined && (!isHandoffName(file) || isDefinition)) return undefined;
    return {
      file,
      desk,
      root: folder?.path ?? path.dirname(file),
      budget: handoffs?.budget ?? defaultBudget,
    };
  }

  read(document: TextDocument): Reading {
    const reading = this.readIfDone(document) ?? readingOf(document.getText());
    this.readings.set(document, { version: document.version, reading });
    return reading;
  }

  readIfDone(document: TextDocument): Reading | undefined {
    const known = this.readings.get(document);
    return known?.version === document.version ? known.reading : undefined;
  }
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

export function editTo(document: TextDocument, after: string): WorkspaceEdit {
  const { range, newText } = changeTo(document, after);
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, range, newText);
  return edit;
}

/** Makes an undoable edit. It is saved at once, unless that would also save the user's typing. */
export async function applyText(document: TextDocument, after: string): Promise<void> {
  const wasDirty = document.isDirty;
  if ((await workspace.applyEdit(editTo(document, after))) && !wasDirty) await document.save();
}

export function dirtyDocument(file: string): TextDocument | undefined {
  return workspace.textDocuments.find(
    ({ isDirty, uri }) => isDirty && uri.scheme === 'file' && realPath(uri.fsPath) === file,
  );
}
