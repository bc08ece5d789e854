import { l10n } from 'vscode';
import { verificationsTopic } from '../../../core/exchange/operations';
import { orgChart, type Seat } from '../chart';
import { toolMatrix } from '../matrix';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import { teamPage, type ShownSeat, type TeamState } from './contract';

export function addTeamPage(editor: Editor): void {
  const page = editor.pages.add(teamPage, (panel) => {
    const { folder } = panel;
    panel.keep(folder.onDidChange(() => panel.refresh()));
    panel.keep(folder.exchanges.onDidChange(() => panel.refresh()));
    panel.keep(folder.office.watch(verificationsTopic, () => panel.refresh()));
    return {
      title: l10n.t('Team'),
      state: () => stateOf(folder),
      requests: {
        editDesk: ({ desk }) => runCommand('desks.org.editDesk', { folder, desk }),
        newDesk: () => runCommand('desks.org.newDesk', { folder }),
        verify: () => runCommand('desks.verify', { folder }),
        route: () => runCommand('desks.org.route', { folder }),
      },
    };
  });
  editor.commands.handle('desks.org.openTeam', async (target?: Target) => {
    page.open(await editor.pickFolder(target), {});
  });
}

function stateOf(folder: Folder): TeamState {
  const { top, shared } = orgChart(folder.team);
  const shown = ({ desk: { name, desk, project }, reports }: Seat): ShownSeat => {
    const { state, detail } = folder.statusOf(name);
    return { name, role: desk.role, project, state, detail, reports: reports.map(shown) };
  };
  const asks = folder.exchanges.recent
    .toReversed()
    .filter(({ state }) => state === 'queued' || state === 'delivered')
    .map(({ id, from, fromDesk, to, question, at }) => ({
      id,
      from: fromDesk ? from : undefined,
      to,
      question: question.slice(0, 200),
      at: at.queued,
    }));
  return {
    top: top.map(shown),
    shared: shared.map(shown),
    asks,
    trips: folder.office.latest(verificationsTopic) ?? [],
    matrix: toolMatrix(folder.team.desks),
  };
}
