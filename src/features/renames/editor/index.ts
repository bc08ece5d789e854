import { l10n, window, workspace } from 'vscode';
import type { Editor } from '../../../editor/editor';
import { showFailure, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { bringRecords, declineRecords, formerPathOf } from '../folder';

export function addToEditor(editor: Editor): void {
  const offer = (folder: Folder): void => void offerRecords(folder).catch(showFailure);
  editor.perFolder((folder) => {
    if (workspace.isTrusted) setImmediate(offer, folder);
    return workspace.onDidGrantWorkspaceTrust(() => offer(folder));
  });
}

async function offerRecords(folder: Folder): Promise<void> {
  const former = formerPathOf(folder.path);
  if (former === undefined) return;
  const [bring, decline] = [l10n.t('Bring Them'), l10n.t('Start Without')];
  const question = l10n.t(
    'This folder was {0}. Bring its costs, exchanges, conversations and approvals here?',
    former,
  );
  const chosen = await window.showInformationMessage(withoutLinks(question), bring, decline);
  if (chosen === decline) declineRecords(former);
  if (chosen !== bring) return;
  await folder.call(bringRecords, {});
  folder.exchanges.reread();
  folder.rescan();
}
