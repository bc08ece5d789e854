import { Disposable, workspace, type Uri } from 'vscode';
import { beginKnownEdit } from '../../../base/known-edits';
import { realPath } from '../../../base/paths';
import type { Editor } from '../../../editor/editor';

/** Keeps what the user does in the editor out of the change of a command that runs meanwhile. */
export function noteSaves(editor: Editor): Disposable {
  const begun = new Map<string, () => void>();
  const begin = (uris: readonly Uri[]): void => {
    for (const uri of uris) {
      if (uri.scheme !== 'file' || !editor.folderOf(uri)?.team.desks.length) continue;
      begun.set(uri.fsPath, beginKnownEdit(realPath(uri.fsPath)));
    }
  };
  const end = (uris: readonly Uri[]): void => {
    for (const { fsPath } of uris) {
      begun.get(fsPath)?.();
      begun.delete(fsPath);
    }
  };
  const bothNames = ({ oldUri, newUri }: { oldUri: Uri; newUri: Uri }): Uri[] => [oldUri, newUri];
  return Disposable.from(
    workspace.onWillSaveTextDocument(({ document }) => begin([document.uri])),
    workspace.onDidSaveTextDocument(({ uri }) => end([uri])),
    workspace.onWillCreateFiles(({ files }) => begin(files)),
    workspace.onDidCreateFiles(({ files }) => end(files)),
    workspace.onWillDeleteFiles(({ files }) => begin(files)),
    workspace.onDidDeleteFiles(({ files }) => end(files)),
    workspace.onWillRenameFiles(({ files }) => begin(files.flatMap(bothNames))),
    workspace.onDidRenameFiles(({ files }) => end(files.flatMap(bothNames))),
  );
}
