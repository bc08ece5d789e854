import { l10n, window } from 'vscode';
import { defaultTeamDailyUsd } from '../caps';
import { setTeamCap } from '../operations';
import { runCommand } from '../../../editor/commands';
import { orCancel } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { parseUsd } from '../../../base/usd';

/** Changes the team's cap for good, or opens the form that has a desk's. */
export async function editCap(folder: Folder, desk: string | undefined): Promise<void> {
  if (desk !== undefined) return runCommand('desks.org.editDesk', { folder, desk });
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
