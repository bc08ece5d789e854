import { Range, Uri, window } from 'vscode';

/** Opens a file in the editor, at a line counted from 1. */
export async function showFile(file: string, line?: number): Promise<void> {
  const selection = line === undefined ? undefined : new Range(line - 1, 0, line - 1, 0);
  await window.showTextDocument(Uri.file(file), { selection });
}
