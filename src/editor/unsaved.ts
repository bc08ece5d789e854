import { Disposable, workspace, type TextDocument } from 'vscode';
import { markUnsaved } from '../base/unsaved';

/** Keeps every Desks process from writing over typing that is not saved yet. */
export function markDirtyDocuments(): Disposable {
  const marks = new Map<TextDocument, () => void>();
  const follow = (document: TextDocument): void => {
    if (document.isDirty && !document.isClosed && document.uri.scheme === 'file') {
      if (!marks.has(document)) marks.set(document, markUnsaved(document.uri.fsPath));
    } else {
      marks.get(document)?.();
      marks.delete(document);
    }
  };
  workspace.textDocuments.forEach(follow);
  return Disposable.from(
    workspace.onDidOpenTextDocument(follow),
    workspace.onDidChangeTextDocument(({ document }) => follow(document)),
    workspace.onDidSaveTextDocument(follow),
    workspace.onDidCloseTextDocument(follow),
    { dispose: () => marks.forEach((unmark) => unmark()) },
  );
}
