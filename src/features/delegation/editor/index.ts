import { env, l10n, StatusBarAlignment, window } from 'vscode';
import { pasteLine } from '../delegate';
import type { DelegationReport } from '../monitors';
import { formatOutcome, type Outcome } from '../outcome';
import { cancelWait, defaultWaitMinutes, extendWait } from '../operations';
import type { Editor } from '../../../editor/editor';
import type { Row } from '../../../editor/tree/row';
import { askForAnswer } from './answer';
import { composeDelegation, composeReview, pickWait } from './compose';
import { showList } from './list';
import { isMonitored, isOpen, lookOf } from './look';
import { openDelegation, watchDelegations, type Chosen } from './watch';

export function addToEditor(editor: Editor): void {
  const item = editor.keep(window.createStatusBarItem('monitors', StatusBarAlignment.Left));
  item.name = l10n.t('Desks Monitors');
  item.command = 'desks.delegation.list';
  let countdown: NodeJS.Timeout | undefined;
  editor.keep({ dispose: () => clearTimeout(countdown) });

  const watched = editor.perFolder((folder) => watchDelegations(folder, redraw));
  editor.keep(editor.onDidChange(showMonitors));

  function showMonitors(): void {
    const monitors = editor.folders.flatMap((folder) => watched(folder).open).filter(isMonitored);
    const count =
      monitors.length === 1 ? l10n.t('1 monitor') : l10n.t('{0} monitors', monitors.length);
    item.text = `$(watch) ${count}`;
    item.tooltip = monitors.map((one) => `${one.outcome.title} — ${lookOf(one).text}`).join('\n');
    if (monitors.length > 0) item.show();
    else item.hide();
  }

  function redraw(): void {
    showMonitors();
    editor.tree.refresh();
    clearTimeout(countdown);
    const open = editor.folders.flatMap((folder) => watched(folder).open);
    if (open.some(({ delegation }) => delegation.monitor?.until))
      countdown = setTimeout(redraw, 30_000);
  }

  editor.tree.add({
    sections(folder) {
      const rows = watched(folder)
        .open.filter(({ outcome }) => isOpen(outcome))
        .map(rowOf);
      if (rows.length === 0) return [];
      const label = l10n.t('Delegations');
      return [
        {
          id: 'delegations',
          label,
          icon: 'export',
          description: String(rows.length),
          children: rows,
          expanded: true,
        },
      ];
    },
  });

  const { commands } = editor;
  commands.handle('desks.delegation.create', composeDelegation.bind(undefined, editor));
  commands.handle('desks.delegation.review', composeReview.bind(undefined, editor));
  commands.handle('desks.delegation.list', () => showList(editor));
  commands.handle('desks.delegation.open', openDelegation);
  commands.handle('desks.delegation.answer', askForAnswer);
  commands.handle('desks.delegation.copy', async ({ folder, data }: Chosen) => {
    await env.clipboard.writeText(pasteLine(folder.path, data.file));
    window.setStatusBarMessage(l10n.t('Copied. Paste it into the other app.'), 4000);
  });
  commands.handle('desks.delegation.extend', async ({ folder, data: { file } }: Chosen) => {
    await folder.call(extendWait, { file, minutes: (await pickWait(false)) ?? defaultWaitMinutes });
  });
  commands.handle('desks.delegation.stop', ({ folder, data: { file } }: Chosen) =>
    folder.call(cancelWait, { file }),
  );
  commands.handle('desks.delegation.withdraw', ({ folder, data: { file } }: Chosen) =>
    folder.call(cancelWait, { file, withdraw: true }),
  );
}

function rowOf(report: DelegationReport): Row<Outcome> {
  const { outcome } = report;
  const { icon, color, text } = lookOf(report);
  return {
    id: outcome.file,
    label: outcome.title,
    description: text,
    tooltip: `${formatOutcome(outcome)}\n${outcome.file}`,
    icon,
    color,
    tags: ['delegation', 'open', ...(isMonitored(report) ? ['monitored'] : [])],
    click: 'desks.delegation.open',
    data: outcome,
  };
}
