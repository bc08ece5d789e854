import { l10n, window } from 'vscode';
import { defaultTeamDailyUsd } from '../caps';
import { setTeamCap } from '../operations';
import { lineAt } from '../../../base/yaml';
import { requireDesk } from '../../../core/team/names';
import { showFile } from '../../../editor/documents';
import { orCancel } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { parseUsd } from '../../../base/usd';

/** Changes the team's cap for good, or shows where a desk's is written. */
export async function editCap(folder: Folder, desk: string | undefined): Promise<void> {
  if (desk !== undefined) {
    const { file } = requireDesk(folder.team, desk);
    const text = folder.team.files.find((agentFile) => agentFile.file === file)?.text ?? '';
    return showFile(file, lineAt(text, Math.max(0, text.indexOf('dailyUsd'))));
  }
  const amount = await orCancel(
    window.showInputBox({
      prompt: l10n.t('The most that the team may spend in a day, in US dollars'),
      placeHolder: String(defaultTeamDailyUsd),
      validateInput: (text) =>
        Number.isNaN(parseUsd(text)) ? l10n.t('Type an amount, such as 40 or 12.50.') : undefined,
    }),
  );
  await folder.call(setTeamCap, { usd: parseUsd(amount) });
}
