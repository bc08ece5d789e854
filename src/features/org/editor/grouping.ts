import { ConfigurationTarget, l10n, workspace } from 'vscode';
import { orgChart, type Seat } from '../chart';
import { overrideFolders } from '../override';
import type { Desk, Team } from '../../../core/team/team';
import type { Editor } from '../../../editor/editor';
import { onDidChangeSetting, setting } from '../../../editor/settings';
import type { Row } from '../../../editor/tree/row';

type RowOf = (desk: Desk, nested?: readonly Row[]) => Row;

/** Arranges the tree's desks by org or by origin. */
export function addGrouping(editor: Editor): void {
  const groupBy = (value: string) => () =>
    workspace.getConfiguration().update('desks.groupBy', value, ConfigurationTarget.Global);
  editor.commands.handle('desks.org.groupByOrg', groupBy('org'));
  editor.commands.handle('desks.org.groupByOrigin', groupBy('origin'));
  editor.keep(onDidChangeSetting(['desks.groupBy'], () => editor.tree.refresh()));
  editor.tree.add({
    arrange: ({ team }, rowOf) =>
      setting('desks.groupBy') === 'origin' ? byOrigin(team, rowOf) : byOrg(team, rowOf),
    deskNote: ({ team }, desk) =>
      overrideFolders(team, desk).length > 0 ? { tags: ['overridable'] } : undefined,
  });
}

function byOrg(team: Team, rowOf: RowOf): Row[] {
  const { top, shared } = orgChart(team);
  const seatRow = ({ desk, reports }: Seat): Row => rowOf(desk, reports.map(seatRow));
  return [
    ...top.map(seatRow),
    ...group('shared', l10n.t('Shared'), 'library', shared.map(seatRow)),
  ];
}

function byOrigin({ desks, projects }: Team, rowOf: RowOf): Row[] {
  const rows = (fits: (desk: Desk) => boolean): Row[] =>
    desks.filter(fits).map((desk) => rowOf(desk));
  const from = (origin: Desk['origin']): Row[] => rows((desk) => desk.origin === origin);
  return [
    ...group('folder', l10n.t('This folder'), 'root-folder', from('folder')),
    ...projects.flatMap(({ name }) =>
      group(
        `project:${name}`,
        name,
        'repo',
        rows(({ project }) => project === name),
      ),
    ),
    ...group('parent', l10n.t('Folders above'), 'folder', from('parent')),
    ...group('user', l10n.t('Your own'), 'account', from('user')),
  ];
}

function group(id: string, label: string, icon: string, children: Row[]): Row[] {
  return children.length > 0 ? [{ id, label, icon, children, expanded: true }] : [];
}
