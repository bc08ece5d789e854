import { l10n, ProgressLocation, window } from 'vscode';
import { Refusal } from '../../../base/errors';
import { decideTriggers, listJobs, listRuns, runJob, runsTopic, stopRun } from '../operations';
import { mendServices } from '../system-service';
import { officeTopic } from '../../../core/desk/operations';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { orCancel, showFailure, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import type { ShownRow } from '../../../editor/tree/row';
import { changesTopic, listChanges } from '../../changes';
import { approve, findListed } from './approve';
import { addJobPage, remove } from './job-page';
import { describeJob, isDefined, isRunnable, isRunning, jobsSection, type JobItem } from './rows';
import { askForWebhook } from './webhook';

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
    folder.keep(folder.office.watch(officeTopic, update));
    folder.keep(folder.onDidChangeTeam(update));
    return latest;
  });
  editor.tree.add({ sections: (folder) => jobsSection(shown(folder).items) });

  /** A command's handler, for the clicked job or the user's pick among those that `fit`. */
  const onJob =
    (fit: (item: JobItem) => boolean, act: (folder: Folder, item: JobItem) => unknown) =>
    async (row?: ShownRow<JobItem>): Promise<void> => {
      const folder = await editor.pickFolder(row);
      await act(folder, row?.data ?? (await pickJob((await itemsIn(folder)).filter(fit))));
    };
  const triggersAre =
    (...states: string[]) =>
    ({ listed }: JobItem): boolean =>
      states.includes(listed?.triggers ?? '');

  const page = addJobPage(editor);
  const { commands } = editor;
  commands.handle('desks.job.run', onJob(isRunnable, run));
  commands.handle(
    'desks.job.stop',
    onJob(isRunning, (folder, { name }) => folder.call(stopRun, { job: name })),
  );
  commands.handle(
    'desks.job.edit',
    onJob(isDefined, (folder, { name }) => page.open(folder, { job: name })),
  );
  commands.handle(
    'desks.job.delete',
    onJob(isDefined, (folder, { name }) => remove(folder, name)),
  );
  commands.handle(
    'desks.job.approve',
    onJob(triggersAre('waiting', 'off'), async (folder, { name }) => {
      // As it is now: the folder's trust, for one, may have changed since the row was drawn.
      const listed = await findListed(folder, name);
      if (listed) await approve(folder, listed);
    }),
  );
  commands.handle(
    'desks.job.revoke',
    onJob(triggersAre('waiting', 'approved'), (folder, { name }) =>
      folder.call(decideTriggers, { job: name, approved: false }),
    ),
  );
  commands.handle('desks.job.new', async (target?: Target) => {
    page.open(await editor.pickFolder(target), { desk: target?.desk });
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
    detail: withoutIcons(describeJob(item.listed).replace(/\n/g, ' · ').slice(0, 200)),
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
