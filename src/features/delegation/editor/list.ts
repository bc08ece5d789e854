import { l10n, ThemeIcon, window, type QuickInputButton, type QuickPickItem } from 'vscode';
import { listReports } from '../monitors';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import { withoutIcons } from '../../../editor/failures';
import type { CommandId } from '../../../editor/manifests';
import { isMonitored, isOpen, lookOf } from './look';
import type { Chosen } from './watch';

type Button = QuickInputButton & { command: CommandId };

/** Every delegation, monitors first, with the latest answered ones in case a notification was missed. */
export function showList(editor: Editor): void {
  const button = (icon: string, tooltip: string, command: CommandId): Button => ({
    iconPath: new ThemeIcon(icon),
    tooltip,
    command,
  });
  const answer = button('reply', l10n.t('Answer…'), 'desks.delegation.answer');
  const copy = button('copy', l10n.t('Copy the Line to Paste'), 'desks.delegation.copy');
  const extend = button('watch', l10n.t('Wait Longer…'), 'desks.delegation.extend');
  const stop = button('debug-stop', l10n.t('Stop Waiting'), 'desks.delegation.stop');
  const withdraw = button('close', l10n.t('Withdraw Request'), 'desks.delegation.withdraw');

  const pick = window.createQuickPick<QuickPickItem & { chosen?: Chosen }>();
  const items = editor.folders
    .flatMap((folder) => listReports(folder.path).map((report) => ({ folder, ...report })))
    .sort(
      (a, b) =>
        Number(isMonitored(b)) - Number(isMonitored(a)) || b.delegation.at - a.delegation.at,
    )
    .map((report) => {
      const { folder, outcome } = report;
      const { icon, text } = lookOf(report);
      const whileOpen = [answer, copy, extend, ...(isMonitored(report) ? [stop] : []), withdraw];
      return {
        label: `$(${icon}) ${withoutIcons(outcome.title)}`,
        description: withoutIcons(text),
        detail: withoutIcons(outcome.reason ?? outcome.result ?? outcome.file),
        buttons: isOpen(outcome)
          ? whileOpen
          : outcome.status === 'completed-no-result'
            ? [answer]
            : [],
        chosen: { folder, data: outcome },
      };
    });
  pick.items = [...items, { label: `$(add) ${l10n.t('Delegate…')}`, alwaysShow: true }];
  pick.placeholder = l10n.t('Open a request or its result');

  const run = (command: CommandId, chosen?: Chosen): void => {
    pick.hide();
    void runCommand(command, chosen);
  };
  pick.onDidAccept(() => {
    const chosen = pick.selectedItems[0]?.chosen;
    run(chosen ? 'desks.delegation.open' : 'desks.delegation.create', chosen);
  });
  pick.onDidTriggerItemButton(({ button, item }) => run((button as Button).command, item.chosen));
  pick.onDidHide(() => pick.dispose());
  pick.show();
}
