import path from 'node:path';
import { commands, l10n, Uri, window } from 'vscode';
import { listNeeds } from '../../../core/needs/operations';
import { orCancel } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { writeReport } from '../operations';
import { periodAround, periodKinds } from '../period';

export async function askForReport(folder: Folder): Promise<void> {
  const labels = {
    day: [l10n.t('Today'), l10n.t('Yesterday')],
    week: [l10n.t('This week'), l10n.t('Last week')],
    month: [l10n.t('This month'), l10n.t('Last month')],
    quarter: [l10n.t('This quarter'), l10n.t('Last quarter')],
  };
  const items = periodKinds.flatMap((period) => {
    const current = periodAround(period, Date.now());
    return labels[period].map((label, back) => {
      const at = current.start - back;
      return { label, description: periodAround(period, at).name, period, at };
    });
  });
  const placeHolder = l10n.t('A report for which period?');
  const { period, at } = await orCancel(window.showQuickPick(items, { placeHolder }));
  const needs = await folder.office.callIfRunning(listNeeds, {});
  const { file } = await folder.call(writeReport, { period, at, needs });
  if (file)
    await commands.executeCommand('markdown.showPreview', Uri.file(path.join(folder.path, file)));
}
