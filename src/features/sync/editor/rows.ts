import path from 'node:path';
import { l10n } from 'vscode';
import type { Folder } from '../../../editor/folder';
import type { Row } from '../../../editor/tree/row';
import type { SyncStatus } from '../status';

/** One row for as long as the board is shared: where the team runs, and whether that is certain. */
export function syncRows(folder: Folder, status: SyncStatus): Row[] {
  const { mode, runningOn, others, elsewhere, trouble } = status;
  if (mode !== 'push') return [];
  const isInSync = trouble === undefined;
  const label = runningOn === undefined ? l10n.t('Sync') : l10n.t('Running on {0}', runningOn);
  const withWhom =
    others.length > 0 ? l10n.t('with {0}', others.join(', ')) : l10n.t('no other computer yet');
  const calm = runningOn === undefined ? withWhom : undefined;
  const children = elsewhere.map(({ title, file, computer }): Row => ({
    id: file,
    label: title,
    description: computer,
    tooltip: `${title}\n${l10n.t('In progress on {0}', computer)}`,
    icon: 'play-circle',
    click: { file: path.join(folder.path, file) },
  }));
  return [
    {
      id: 'sync',
      label,
      description: isInSync ? calm : l10n.t('Not in sync'),
      tooltip: trouble ?? l10n.t('This computer: {0}', status.name),
      icon: isInSync ? (runningOn === undefined ? 'cloud' : 'device-desktop') : 'warning',
      color: isInSync ? undefined : 'list.warningForeground',
      tags: ['sync', runningOn === undefined ? 'here' : 'elsewhere'],
      click: 'desks.sync.show',
      children: children.length > 0 ? children : undefined,
    },
  ];
}
