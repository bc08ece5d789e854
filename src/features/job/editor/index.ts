import { l10n, ProgressLocation, window } from 'vscode';
import { Refusal } from '../../../base/errors';
import { decideTriggers, listJobs, listRuns, runJob, runsTopic, stopRun } from '../operations';
import { mendServices } from '../system-service';
import { configFile } from '../../../core/team/config';
import { lineInConfig } from '../../../core/team/edit-config';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { orCancel, showFailure, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import type { ShownRow } from '../../../editor/tree/row';
import { changesTopic, listChanges } from '../../changes';
import { describeJob, isRunnable, isRunning, jobsSection, type JobItem } from './rows';
import { askForJob, askForWebhook } from './setup';

export function addToEditor(editor: Editor): void {
  // A disk that refuses this must not keep jobs out of the window.
  Promise.resolve().then(mendServices).catch(showFailure);
  const shown = editor.perFolder((folder) => {
    const latest = { items: [] as JobItem[] };
    const update = (): void => {
      // The team's checks report a desks.json that cannot be read.
      void itemsIn(folder)
        .catch(() => [])
        .then((items) => {
          latest.items = items;
          editor.tree.refresh();
        });
    };
    folder.keep(folder.office.watch(runsTopic, update));
    folder.keep(folder.office.watch(changesTopic, (news) => news && update()));
    folder.keep(folder.onDidChangeTeam(update));
    return latest;
  });
  editor.tree.add({ sections: (folder) => jobsSection(shown(folder).items) });

  /** A command's handler, for the clicked job or the user's pick among those that `fit`. */
  const onJob =
    (fit: (item: JobItem) => boolean, act: (folder: Folder, item: JobItem) => Promise<unknown>) =>
    async (row?: ShownRow<JobItem>): Promise<void> => {
      const folder = await editor.pickFolder(row);
      await act(folder, row?.data ?? (await pickJob((await itemsIn(folder)).filter(fit))));
    };
  const triggersAre =
    (...states: string[]) =>
    ({ listed }: JobItem): boolean =>
      states.includes(listed?.triggers ?? '');

  const { commands } = editor;
  commands.handle('desks.job.run', onJob(isRunnable, run));
  commands.handle(
    'desks.job.stop',
    onJob(isRunning, (folder, { name }) => folder.call(stopRun, { job: name })),
  );
  commands.handle(
    'desks.job.edit',
    onJob(Boolean, (folder, { name }) => showJob(folder, name)),
  );
  commands.handle('desks.job.approve', onJob(triggersAre('waiting', 'off'), approve));
  commands.handle(
    'desks.job.revoke',
    onJob(triggersAre('waiting', 'approved'), (folder, { name }) =>
      folder.call(decideTriggers, { job: name, approved: false }),
    ),
  );
  commands.handle('desks.job.new', async (target?: Target) => {
    const { folder, desk } = await editor.pickDesk(target);
    const name = await askForJob(folder, desk.name);
    await showJob(folder, name);
    const item = (await itemsIn(folder)).find((other) => other.name === name);
    if (item?.listed?.triggers === 'waiting') await approve(folder, item);
  });
  commands.handle('desks.job.webhook', async (target?: Target) => {
    await askForWebhook(await editor.pickFolder(target));
  });
}

async function itemsIn(folder: Folder): Promise<JobItem[]> {
  const items = new Map<string, JobItem>();
  for (const listed of await folder.call(listJobs, {})) {
    items.set(listed.name, { name: listed.name, listed, runs: [] });
  }
  for (const run of await folder.call(listRuns, {})) {
    const item = items.get(run.job) ?? { name: run.job, runs: [] };
    items.set(run.job, item);
    item.runs.push(run);
  }
  for (const item of items.values())
    item.changes = await folder.call(listChanges, { job: item.name });
  return [...items.values()];
}

async function pickJob(items: readonly JobItem[]): Promise<JobItem> {
  if (items.length === 0)
    throw new Refusal(l10n.t('There is no job to choose from. "Desks: New Job…" makes one.'));
  const picks = items.map((item) => ({
    label: withoutIcons(item.name),
    detail: withoutIcons(describeJob(item).replace(/\n/g, ' · ').slice(0, 200)),
    item,
  }));
  return (await orCancel(window.showQuickPick(picks, { placeHolder: l10n.t('Which job?') }))).item;
}

async function run(folder: Folder, { name }: JobItem): Promise<void> {
  const { state, reason, answerFile } = await window.withProgress(
    { location: ProgressLocation.Window, title: withoutIcons(l10n.t('Running {0}', name)) },
    () => folder.call(runJob, { job: name }),
  );
  if (answerFile) await showFile(answerFile);
  if (reason && state !== 'stopped') throw new Refusal(`${name}: ${reason}`);
}

async function approve(folder: Folder, item: JobItem): Promise<void> {
  const proviso = l10n.t('It runs by itself only while the team is started.');
  await orCancel(
    window.showInformationMessage(
      l10n.t('Let the job "{0}" run by itself?', item.name),
      { modal: true, detail: `${describeJob(item)}\n\n${proviso}` },
      l10n.t('Approve'),
    ),
  );
  const fingerprint = item.listed?.fingerprint;
  await folder.call(decideTriggers, { job: item.name, approved: true, fingerprint });
}

function showJob(folder: Folder, name: string): Promise<void> {
  return showFile(configFile(folder.path), lineInConfig(folder.path, ['jobs', name]));
}
