import { l10n, window } from 'vscode';
import { runCommand } from '../../../editor/commands';
import { orCancel } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { decideTriggers, listJobs, type ListedJob } from '../operations';
import { describeJob } from './rows';

export async function approve(folder: Folder, listed: ListedJob): Promise<void> {
  const { name, fingerprint, obstacles } = listed;
  const andStart = l10n.t('Approve and Start Team');
  const chosen = await orCancel(
    window.showInformationMessage(
      l10n.t('Let the job "{0}" run by itself?', name),
      { modal: true, detail: describeJob(listed) },
      l10n.t('Approve'),
      ...(obstacles?.team ? [andStart] : []),
    ),
  );
  await folder.call(decideTriggers, { job: name, approved: true, fingerprint });
  if (chosen === andStart) await runCommand('desks.startTeam', { folder });
}

export async function findListed(folder: Folder, name: string): Promise<ListedJob | undefined> {
  return (await folder.call(listJobs, {})).find((job) => job.name === name);
}
