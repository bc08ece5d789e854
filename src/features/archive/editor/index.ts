import { env, l10n, ProgressLocation, window, workspace } from 'vscode';
import { Archive } from '../archive';
import { Keeper } from '../keeper';
import { sizeText } from '../size';
import {
  archiveStatus,
  configureArchive,
  purgeArchive,
  readHit,
  searchArchive,
} from '../operations';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import { archivePage } from './contract';

/** The first round waits until the window has finished starting. */
const firstRoundMs = 5000;

export function addToEditor(editor: Editor): void {
  editor.perFolder((folder) => {
    const keeper = folder.keep(new Keeper(new Archive(folder.path)));
    if (workspace.isTrusted) keeper.keepWithin(firstRoundMs);
    else folder.keep(workspace.onDidGrantWorkspaceTrust(() => keeper.keepWithin(firstRoundMs)));
  });

  const page = editor.pages.add(archivePage, (panel) => {
    const { folder, params } = panel;
    panel.keep(folder.onDidChangeTeam(() => panel.refresh()));
    return {
      title: params.desk ? l10n.t('Archive: {0}', params.desk) : l10n.t('Archive'),
      state: () => ({ desks: folder.team.desks.map(({ name }) => name), desk: params.desk }),
      requests: {
        search: (input) => folder.call(searchArchive, input),
        read: (input) => folder.call(readHit, input),
        status: () => folder.call(archiveStatus, {}),
        configure: (settings) => folder.call(configureArchive, settings),
        purge: () => purge(folder),
        open: (moment) => runCommand('desks.openConversation', { folder, ...moment }),
        async copy({ text }) {
          await env.clipboard.writeText(text);
          window.setStatusBarMessage(l10n.t('Copied'), 2000);
        },
      },
    };
  });

  editor.commands.handle('desks.archive.search', async (target?: Target) => {
    page.open(await editor.pickFolder(target), { desk: target?.desk });
  });
  editor.commands.handle('desks.archive.purge', async (target?: Target) => {
    await purge(await editor.pickFolder(target));
  });
}

async function purge(folder: Folder): Promise<void> {
  const status = await window.withProgress({ location: ProgressLocation.Window }, () =>
    folder.call(archiveStatus, {}),
  );
  const here = l10n.t('Purge This Folder ({0})', sizeText(status.folder.bytes, env.language));
  const all = l10n.t('Purge Every Project ({0})', sizeText(status.everywhere.bytes, env.language));
  const detail = l10n.t(
    'Conversations that Claude Code has already deleted will be gone for good. The pages of your desks keep their history, and new talk is still archived.',
  );
  const choice = await window.showWarningMessage(
    l10n.t('Delete the archived conversations?'),
    { modal: true, detail },
    ...(status.everywhere.bytes > status.folder.bytes ? [here, all] : [here]),
  );
  if (choice) await folder.call(purgeArchive, { everywhere: choice === all });
}
