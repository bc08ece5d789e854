import { l10n, QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import { verificationStore } from '../../../core/exchange/verification';
import { Refusal } from '../../../base/errors';
import { isRehearsal, stateFolder } from '../../../base/state';
import { verificationsTopic } from '../../../core/exchange/operations';
import type { Editor } from '../../../editor/editor';
import { orCancel, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import type { Row } from '../../../editor/tree/row';
import { progressTopic, runTrips, stopTrips, type Progress, type Trips } from '../operations';
import { verifyPage } from './contract';

export function addToEditor(editor: Editor): void {
  const stop = (folder: Folder): Promise<void> => folder.office.callIfRunning(stopTrips, {});

  const page = editor.pages.add(verifyPage, (panel) => {
    const { folder } = panel;
    panel.keep(folder.office.watch(verificationsTopic, () => panel.refresh()));
    panel.keep(folder.office.watch(progressTopic, () => panel.refresh()));
    panel.keep(folder.onDidChangeTeam(() => panel.refresh()));
    // A ring costs money trip by trip, so it ends with its page.
    panel.keep({ dispose: () => void stop(folder).catch(console.error) });
    return {
      title: l10n.t('Round Trips'),
      state: () => ({
        desks: namesIn(folder),
        trips:
          folder.office.latest(verificationsTopic) ??
          verificationStore(stateFolder(folder.path)).read().trips,
        progress: folder.office.latest(progressTopic),
        rehearsal: isRehearsal(),
      }),
      requests: { run: (trips) => run(folder, trips), stop: () => stop(folder) },
    };
  });

  async function run(folder: Folder, trips: Trips): Promise<void> {
    page.open(folder, {});
    await folder.call(runTrips, trips);
  }

  editor.perFolder((folder) => folder.office.watch(progressTopic, () => editor.tree.refresh()));
  editor.tree.add({ sections: ({ office }) => progressRows(office.latest(progressTopic)) });

  const pickAndRun = (rehearse: boolean) => async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    await run(folder, { pair: await pickPair(editor, folder, target?.desk), rehearse });
  };
  editor.commands.handle('desks.verify', pickAndRun(false));
  editor.commands.handle('desks.verify.rehearse', pickAndRun(true));
  editor.commands.handle('desks.verify.stop', async (target?: Target) => {
    await stop(await editor.pickFolder(target));
  });
  editor.commands.handle('desks.verify.show', async (target?: Target) => {
    page.open(await editor.pickFolder(target), {});
  });
}

function namesIn(folder: Folder): string[] {
  return folder.team.desks.map(({ name }) => name);
}

function progressRows(progress: Progress | undefined): Row[] {
  if (!progress?.running) return [];
  const { pair, proved, failed, total } = progress;
  return [
    {
      id: 'round-trips',
      label: l10n.t('Round Trips'),
      description: pair
        ? `${pair.from} → ${pair.to}`
        : l10n.t('trip {0} of {1}', proved + failed + 1, total),
      icon: 'sync~spin',
      tags: ['round-trips'],
      click: 'desks.verify.show',
    },
  ];
}

async function pickPair(editor: Editor, folder: Folder, asker?: string): Promise<Trips['pair']> {
  const names = namesIn(folder);
  if (names.length < 2) throw new Refusal(l10n.t('A round trip needs two desks.'));
  const from = asker ?? (await pickAsker(names));
  if (from === undefined) return undefined;
  const { desk } = await editor.pickDesk(
    { folder },
    { prompt: l10n.t('Whom does {0} ask?', from), fit: ({ name }) => name !== from },
  );
  return { from, to: desk.name };
}

/** Gives `undefined` for the whole team. */
async function pickAsker(names: readonly string[]): Promise<string | undefined> {
  const items: (QuickPickItem & { name?: string })[] = [
    ...names.map((name) => ({ label: `$(person) ${withoutIcons(name)}`, name })),
    { label: '', kind: QuickPickItemKind.Separator },
    {
      label: `$(organization) ${l10n.t('The whole team')}`,
      description: l10n.t('a ring of {0} trips', names.length),
    },
  ];
  return (await orCancel(window.showQuickPick(items, { placeHolder: l10n.t('Which desk asks?') })))
    .name;
}
