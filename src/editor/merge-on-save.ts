import { Disposable, workspace, type TextDocument } from 'vscode';
import { mergeLines } from '../base/merge';
import { readText, withoutBom, writeText } from '../base/text';
import { editTo } from './documents';

/**
 * The editor hears of a write a moment late. A key pressed in that moment would end in a save
 * conflict, whose two ways out each lose one side. So, for the Markdown files that `isShared` with
 * desks, a save first takes in what was written meanwhile.
 */
export function mergeOnSave(isShared: (document: TextDocument) => boolean): Disposable {
  /** The file's text when the editor last read or wrote it. */
  const bases = new WeakMap<TextDocument, string>();
  const follow = (document: TextDocument): void => {
    if (document.isDirty || !isMarkdownFile(document)) return;
    // A first keystroke is reported before the document counts as dirty, so the disk must agree.
    const text = onDisk(document);
    if (text !== undefined && isSame(text, document.getText())) bases.set(document, text);
  };
  const noteSave = (document: TextDocument): void => {
    if (!isMarkdownFile(document)) return;
    const text = onDisk(document);
    if (text === undefined) return;
    // While there is typing, no desk writes. Once there is none, one may have written already.
    const isAsSaved = document.isDirty || isSame(text, document.getText());
    bases.set(document, isAsSaved ? text : bomOf(text) + document.getText());
  };

  const takeIn = async (document: TextDocument): Promise<void> => {
    const base = bases.get(document);
    const written = base === undefined ? undefined : onDisk(document);
    if (base === undefined || written === undefined || written === base) return;
    if (!isShared(document)) return;
    const merged = (): string =>
      mergeLines(withoutBom(base), withoutBom(written), document.getText());
    // The editor turns an edit down if a key was pressed since it was worked out.
    for (let tries = 0; tries < 5; tries++) {
      if (!(await workspace.applyEdit(editTo(document, merged())))) continue;
      // It saves without asking only over a file that has the size it last saw.
      if (onDisk(document) === written) writeText(document.uri.fsPath, base);
      return;
    }
  };

  workspace.textDocuments.forEach(follow);
  return Disposable.from(
    workspace.onDidOpenTextDocument(follow),
    workspace.onDidChangeTextDocument(({ document }) => follow(document)),
    workspace.onDidSaveTextDocument(noteSave),
    workspace.onWillSaveTextDocument((event) =>
      event.waitUntil(takeIn(event.document).catch(console.error)),
    ),
  );
}

function isMarkdownFile({ languageId, uri }: TextDocument): boolean {
  return languageId === 'markdown' && uri.scheme === 'file';
}

/** A file that is missing, too large or not UTF-8 is left to the editor. */
function onDisk({ uri }: TextDocument): string | undefined {
  try {
    return readText(uri.fsPath);
  } catch {
    return undefined;
  }
}

function bomOf(text: string): string {
  return text.slice(0, text.length - withoutBom(text).length);
}

function isSame(stored: string, shown: string): boolean {
  return withoutBom(stored).replaceAll('\r\n', '\n') === shown.replaceAll('\r\n', '\n');
}
