import { l10n } from 'vscode';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import type { Row } from '../../../editor/tree/row';
import { healthOf, healthStore, isFaulty, serversTopic, type DeskServer } from '../health';

const warning = { icon: 'warning', color: 'list.warningForeground' };

/** A row under each desk that has MCP servers. */
export function addToEditor(editor: Editor): void {
  const known = editor.perFolder((folder) => {
    const latest = { servers: healthStore(folder.path).read().servers };
    folder.keep(
      folder.office.watch(serversTopic, (servers) => {
        latest.servers = servers ?? latest.servers;
        editor.tree.refresh();
      }),
    );
    return latest;
  });
  const serversOf = (folder: Folder, name: string): DeskServer[] =>
    known(folder).servers.filter(({ desk }) => desk === name);

  editor.tree.add({
    underDesk(folder, desk) {
      const servers = serversOf(folder, desk.name);
      if (servers.length === 0) return [];
      const faulty = servers.filter(isFaulty);
      const description =
        faulty.length > 0
          ? faulty.map((server) => `${server.name}: ${healthOf(server)}`).join(' · ')
          : servers.map(({ name }) => name).join(', ');
      const look = faulty.length > 0 ? warning : { icon: 'plug' };
      return [
        {
          id: 'servers',
          label: l10n.t('MCP servers'),
          description,
          ...look,
          children: servers.map(rowOf),
        },
      ];
    },
  });
}

function rowOf(server: DeskServer): Row {
  const { name, state, error } = server;
  const look = isFaulty(server)
    ? warning
    : { icon: state === 'connected' ? 'check' : 'circle-outline' };
  return { id: name, label: name, description: healthOf(server), tooltip: error, ...look };
}
