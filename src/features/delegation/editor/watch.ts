import path from 'node:path';
import { commands, l10n, Uri, window, workspace } from 'vscode';
import { hasWaiter, Monitors, type DelegationReport } from '../monitors';
import { describeOutcome, type Outcome } from '../outcome';
import { isInside } from '../../../base/paths';
import { monitorInOffice } from '../operations';
import { runCommand } from '../../../editor/commands';
import { showFailure, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';

/** One request in one folder, as commands get it. */
export interface Chosen {
  folder: Folder;
  data: Outcome;
}

/** Watches a folder's delegations, and tells the user the outcome of their own. */
export function watchDelegations(
  folder: Folder,
  changed: () => void,
): { open: DelegationReport[] } {
  const state = { open: [] as DelegationReport[] };
  const handedOver = new Set<string>();
  const monitors = new Monitors(folder.path, {
    reportsOn: (delegation) => workspace.isTrusted && !delegation.desk && !hasWaiter(delegation),
    report: (outcome) => void announce({ folder, data: outcome }).catch(showFailure),
    changed(open) {
      state.open = open;
      changed();
      // Only the office can wake a desk, and after a restart none runs.
      const due = open.filter(isDueToDesk).map(({ outcome }) => outcome.file + outcome.status);
      if (folder.office.isRunning || due.every((key) => handedOver.has(key))) return;
      for (const key of due) handedOver.add(key);
      if (workspace.isTrusted) folder.call(monitorInOffice, {}).catch(showFailure);
    },
    failed: showFailure,
  });
  folder.keep({ dispose: () => void monitors.close() });
  folder.keep(folder.watchFiles([], () => void monitors.refresh()));
  folder.keep(workspace.onDidGrantWorkspaceTrust(() => void monitors.refresh()));
  return state;
}

/** Opens the result if there is one, else the request. A result need not be text. */
export async function openDelegation({ folder, data }: Chosen): Promise<void> {
  const file = path.join(folder.path, data.result ?? data.file);
  if (isInside(folder.path, file)) await commands.executeCommand('vscode.open', Uri.file(file));
}

function isDueToDesk({ delegation, outcome }: DelegationReport): boolean {
  const isNews = outcome.status !== 'pending' && outcome.status !== delegation.reported;
  return isNews && delegation.desk !== undefined;
}

async function announce(chosen: Chosen): Promise<void> {
  const { status, result, preview } = chosen.data;
  if (status === 'cancelled') return;
  const message = withoutLinks(describeOutcome(chosen.data));
  const open = result ? l10n.t('Open Result') : l10n.t('Open Request');
  const lines = l10n.t('Show First Lines');
  const extend = l10n.t('Wait Longer…');
  const others = status === 'timed-out' ? [extend, open] : status === 'deleted' ? [] : [open];

  // A notification runs its lines together, so it quotes the first, and a dialog has all twenty.
  const [first = ''] = preview.trimStart().split('\n', 1);
  const choice = await (preview
    ? window.showInformationMessage(
        `${message} “${withoutLinks(first.slice(0, 200))}”`,
        open,
        lines,
      )
    : result
      ? window.showInformationMessage(message, open)
      : window.showWarningMessage(message, ...others));
  const next =
    choice === lines
      ? await window.showInformationMessage(message, { modal: true, detail: preview }, open)
      : choice;
  if (next === open) await openDelegation(chosen);
  if (next === extend) await runCommand('desks.delegation.extend', chosen);
}
