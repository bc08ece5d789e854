import { l10n } from 'vscode';
import { InputError } from '../../../base/errors';
import { readText } from '../../../base/text';
import { configFile } from '../../../core/team/config';
import { lineInConfig } from '../../../core/team/edit-config';
import { chiefOf } from '../../../core/team/names';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { confirm, showFailure } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Opener } from '../../../editor/pages/pages';
import { addJob, editJob, entryIn, removeJob } from '../define';
import { defaultBudgetUsd, defaultMinutes, jobAbilities, readJobs } from '../job';
import { obstaclesOf } from '../obstacles';
import { describeSchedule } from '../schedule';
import { cronOf } from '../timetable';
import { nextRun } from '../triggers';
import { valuesOf } from '../values';
import { approve, findListed } from './approve';
import { jobPage, type JobState } from './contract';

export function addJobPage(editor: Editor): Opener<typeof jobPage> {
  return editor.pages.add(jobPage, (panel) => {
    const { folder, params } = panel;
    const name = params.job ?? '';
    panel.keep(folder.onDidChangeTeam(() => panel.refresh()));
    return {
      title: params.job === undefined ? l10n.t('New Job') : l10n.t('Job: {0}', name),
      state: () => stateOf(folder, params),
      requests: {
        add: (input) => save(folder, input.name, () => folder.call(addJob, input)),
        edit: (changes) => save(folder, name, () => folder.call(editJob, { name, changes })),
        remove: () => remove(folder, name).then(() => panel.dispose()),
        close: () => panel.dispose(),
        openFile: () =>
          showFile(configFile(folder.path), lineInConfig(folder.path, ['jobs', name])),
        readSchedule(timetable) {
          const cron = cronOf(timetable) ?? [];
          let time = Date.now();
          const nextRuns = Array.from({ length: 3 }, () => (time = nextRun(cron, time)));
          return { words: describeSchedule(cron), nextRuns };
        },
        findObstacles: ({ name, output, ticket, files, ...job }) =>
          obstaclesOf(folder.team, name, {
            ...job,
            output: output || undefined,
            ticket: ticket || undefined,
            on: { files },
          }),
      },
    };
  });
}

export async function remove(folder: Folder, name: string): Promise<void> {
  const question = l10n.t('Delete the job "{0}"?', name);
  await confirm(
    question,
    l10n.t('Delete'),
    l10n.t('A run under way stops. Its past runs are kept.'),
  );
  await folder.call(removeJob, { name });
}

function stateOf({ path, team }: Folder, { job, desk }: { job?: string; desk?: string }): JobState {
  const reading = readJobs(path).find(({ name }) => name === job);
  if (job !== undefined && !reading) {
    throw new InputError(l10n.t('There is no job "{0}" in .claude/desks.json.', job));
  }
  const usual = { desk: desk ?? (chiefOf(team) ?? team.desks[0])?.name };
  return {
    name: job,
    values: valuesOf(job === undefined ? usual : entryIn(readText(configFile(path)), job)),
    problem: reading && 'problem' in reading ? reading.problem : undefined,
    desks: team.desks.map(({ name }) => name),
    abilities: jobAbilities,
    defaults: { budgetUsd: defaultBudgetUsd, timeoutMinutes: defaultMinutes },
  };
}

/** Any change ends an approval, so the user is asked at once, unless the triggers were off. */
async function save(folder: Folder, name: string, write: () => Promise<unknown>): Promise<void> {
  const wasOff = (await findListed(folder, name))?.triggers === 'off';
  await write();
  const saved = await findListed(folder, name);
  if (saved?.triggers === 'waiting' && !wasOff) void approve(folder, saved).catch(showFailure);
}
