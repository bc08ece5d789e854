import { l10n, window } from 'vscode';
import type { DeskStatus } from '../../../core/desk/status';
import { verificationsTopic } from '../../../core/exchange/operations';
import { shutDown } from '../../../core/office/client/shut-down';
import {
  freshStart,
  interruptDesk,
  officeTopic,
  restartDesk,
  startDesk,
  startTeam,
  stopAllDesks,
  stopDesk,
} from '../../../core/desk/operations';
import { user } from '../../../core/operation';
import { setContext } from '../../../editor/commands';
import { isBusy } from '../../../editor/desk-look';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { confirm } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { treeView } from '../../../editor/manifest';
import type { CommandId } from '../../../editor/manifests';
import type { Target } from '../../../editor/pickers';
import { chooseTrust } from '../../../editor/trust';

/** Starting and stopping desks and the team. */
export function addControls(editor: Editor): void {
  const { commands } = editor;
  const onDesk = (
    id: CommandId,
    act: (folder: Folder, desk: string) => Promise<unknown>,
    fit: (status: DeskStatus) => boolean = () => true,
  ): void =>
    commands.handle(id, async (target?: Target) => {
      const { folder, desk } = await editor.pickDesk(target, { fit: (_, status) => fit(status) });
      await act(folder, desk.name);
    });
  const isAwake = ({ process }: DeskStatus): boolean => process !== undefined;

  onDesk(
    'desks.start',
    (folder, desk) => withProgress(folder.call(startDesk, { desk })),
    (status) => !isAwake(status),
  );
  onDesk(
    'desks.stop',
    (folder, desk) => folder.office.callIfRunning(stopDesk, { desk }),
    ({ state, queued }) => state !== 'asleep' || queued > 0,
  );
  onDesk(
    'desks.interrupt',
    (folder, desk) => folder.office.callIfRunning(interruptDesk, { desk }),
    ({ state }) => isBusy(state),
  );
  onDesk(
    'desks.restart',
    (folder, desk) => folder.office.callIfRunning(restartDesk, { desk }),
    isAwake,
  );
  onDesk('desks.freshStart', async (folder, desk) => {
    const detail = l10n.t('It forgets this conversation. Its handoff and its files stay.');
    const question = l10n.t('Give {0} a fresh start?', desk);
    await confirm(question, l10n.t('Fresh Start'), detail);
    await folder.call(freshStart, { desk });
  });
  commands.handle('desks.openDefinition', async (target?: Target) => {
    await showFile((await editor.pickDesk(target)).desk.file);
  });

  commands.handle('desks.startTeam', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    for (const agrees of editor.beforeTeamStarts) if (!(await agrees(folder))) return;
    await withProgress(folder.call(startTeam, {}));
  });
  commands.handle('desks.stopTeam', async (target?: Target) => {
    await withProgress(stopEverything(await editor.pickFolder(target)));
  });
  // Whoever reaches for this wants it now, so it asks nothing, not even which folder.
  commands.handle('desks.stopAll', () =>
    withProgress(Promise.all(editor.folders.map(stopEverything))),
  );
  commands.handle('desks.closeOffice', async (target?: Target) => {
    await withProgress(shutDown((await editor.pickFolder(target)).path, user));
  });
  commands.handle('desks.chooseTrust', async (target?: Target) => {
    await chooseTrust((await editor.pickFolder(target)).path);
  });

  const showState = (): void => {
    const teams = editor.folders.filter(({ team }) => team.desks.length > 0);
    const isStarted = (folder: Folder): boolean =>
      folder.office.latest(officeTopic)?.started === true;
    setContext('desks.hasTeam', teams.length > 0);
    setContext('desks.allStarted', teams.every(isStarted));
    setContext(
      'desks.anyRunning',
      editor.folders.some(
        (folder) =>
          isStarted(folder) ||
          folder.statuses.some(isAwake) ||
          folder.office.latest(verificationsTopic)?.some(({ running }) => running),
      ),
    );
    setContext('desks.loaded', true);
  };
  editor.keep(editor.onDidChange(showState));
  editor.perFolder((folder) => folder.office.watch(verificationsTopic, showState));
  showState();
}

/** An office that crashed may have left desks behind. */
async function stopEverything({ office, path }: Folder): Promise<void> {
  await (office.isRunning ? office.callIfRunning(stopAllDesks, {}) : shutDown(path, user));
}

async function withProgress(work: Promise<unknown>): Promise<void> {
  await window.withProgress({ location: { viewId: treeView } }, () => work);
}
