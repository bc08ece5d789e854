import { l10n, QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import { verificationStore } from '../../../core/exchange/verification';
import { Refusal } from '../../../base/errors';
import { isRehearsal, stateFolder } from '../../../base/state';
import { verificationsTopic, verify } from '../../../core/exchange/operations';
import type { Editor } from '../../../editor/editor';
import { orCancel, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import { verifyPage, type Progress, type Trips } from './contract';

export function addToEditor(editor: Editor): void {
  const latest = new WeakMap<Folder, Progress>();
  const stop = (folder: Folder): void => {
    const progress = latest.get(folder);
    if (progress) progress.running = false;
    page.find(folder, {})?.refresh();
  };

  const page = editor.pages.add(verifyPage, (panel) => {
    const { folder } = panel;
    panel.keep(folder.office.watch(verificationsTopic, () => panel.refresh()));
    panel.keep(folder.onDidChangeTeam(() => panel.refresh()));
    // A ring costs money trip by trip, so it ends with its page.
    panel.keep({ dispose: () => stop(folder) });
    return {
      title: l10n.t('Round Trips'),
      state: () => ({
        desks: namesIn(folder),
        trips:
          folder.office.latest(verificationsTopic) ??
          verificationStore(stateFolder(folder.path)).read().trips,
        progress: latest.get(folder),
        rehearsal: isRehearsal(),
      }),
      requests: { run: (trips) => run(folder, trips), stop: () => stop(folder) },
    };
  });

  async function run(folder: Folder, trips: Trips): Promise<void> {
    stop(folder);
    const pairs = trips.pair ? [trips.pair] : ringOf(namesIn(folder));
    const progress = { ...trips, total: pairs.length, proved: 0, failed: 0, running: true };
    latest.set(folder, progress);
    const panel = page.open(folder, {});
    try {
      for (const pair of pairs) {
        panel.refresh();
        if (!progress.running) return;
        const { ok } = await folder.call(verify, { ...pair, rehearse: trips.rehearse });
        progress[ok ? 'proved' : 'failed']++;
      }
    } finally {
      progress.running = false;
      panel.refresh();
    }
  }

  const pickAndRun = (rehearse: boolean) => async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    await run(folder, { pair: await pickPair(editor, folder, target?.desk), rehearse });
  };
  editor.commands.handle('desks.verify', pickAndRun(false));
  editor.commands.handle('desks.verify.rehearse', pickAndRun(true));
  editor.commands.handle('desks.verify.show', async (target?: Target) => {
    page.open(await editor.pickFolder(target), {});
  });
}

function namesIn(folder: Folder): string[] {
  return folder.team.desks.map(({ name }) => name);
}

/** One trip for each desk, so that each asks once and answers once. */
function ringOf(names: readonly string[]): { from: string; to: string }[] {
  return names.map((from, index) => ({ from, to: names[(index + 1) % names.length] ?? from }));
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
