import { workspace, type TextDocument } from 'vscode';
import { realPath } from '../../../base/paths';
import { applyWaiting, ownFilesOf } from '../keeping';
import type { Editor } from '../../../editor/editor';
import { showFailure } from '../../../editor/failures';
import { mergeOnSave } from '../../../editor/merge-on-save';
import { addCommands } from './commands';
import { HandoffDocuments } from './documents';
import { Handoffs } from './handoffs';
import { addInlineEditing } from './inline';
import { handoffRows } from './rows';

export function addToEditor(editor: Editor): void {
  const handoffsOf = editor.perFolder((folder) => {
    const handoffs = folder.keep(new Handoffs(folder));
    handoffs.onDidChange(() => editor.tree.refresh());
    return handoffs;
  });
  const documents = new HandoffDocuments(editor, handoffsOf);
  editor.tree.add(handoffRows(handoffsOf));
  const isDesksToWrite = ({ uri }: TextDocument): boolean => {
    const team = editor.folderOf(uri)?.team;
    const file = realPath(uri.fsPath);
    return team?.desks.some((desk) => ownFilesOf(team.folder, desk).includes(file)) ?? false;
  };
  // First, since all else that happens at a save should see the desk's lines.
  editor.keep(mergeOnSave((document) => !!documents.about(document) || isDesksToWrite(document)));
  addCommands(editor, documents);
  addInlineEditing(editor, documents);

  // A desk's update may have waited for this typing to end, and its office may be gone by now.
  const catchUp = ({ uri, languageId }: TextDocument): void => {
    const isCandidate = workspace.isTrusted && languageId === 'markdown' && uri.scheme === 'file';
    const folder = isCandidate ? editor.folderOf(uri) : undefined;
    if (folder) applyWaiting(folder.team).catch(showFailure);
  };
  editor.keep(workspace.onDidSaveTextDocument(catchUp));
  editor.keep(workspace.onDidCloseTextDocument(catchUp));
}
