import { l10n, window } from 'vscode';
import { isUnsaved, UnsavedError } from '../../../base/unsaved';
import { defaultBudgetUsd, defaultTools, jobName, readJobs } from '../job';
import { describeSchedule, usualSchedules } from '../schedule';
import { webhookUrl } from '../webhook';
import { setWebhook, testWebhook } from '../operations';
import { configFile } from '../../../core/team/config';
import { setInConfig } from '../../../core/team/edit-config';
import { orCancel } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';

/** Adds a job that can only read to desks.json, and gives its name. */
export async function askForJob(folder: Folder, desk: string): Promise<string> {
  const config = configFile(folder.path);
  // Refused only at the end, it would lose the answers.
  if (isUnsaved(config)) throw new UnsavedError(config);
  const taken = readJobs(folder.path).map(({ name }) => name);
  const typed = await orCancel(
    window.showInputBox({
      prompt: l10n.t('A short name for the job'),
      ignoreFocusOut: true,
      validateInput(text) {
        const name = jobName.safeParse(text.trim()).data;
        if (name === undefined) return l10n.t('Type a name of up to 100 characters.');
        return taken.includes(name) ? l10n.t('A job has this name already.') : undefined;
      },
    }),
  );
  const prompt = await orCancel(
    window.showInputBox({
      prompt: l10n.t('What is {0} to do?', desk),
      ignoreFocusOut: true,
      validateInput: (text) => (text.trim() ? undefined : l10n.t('Say what is to be done.')),
    }),
  );
  const { on } = await orCancel(
    window.showQuickPick(
      [
        { label: l10n.t('only when I run it'), on: undefined },
        ...usualSchedules.map((cron) => ({ label: describeSchedule(cron), on: { cron } })),
      ],
      { placeHolder: l10n.t('When should it run?'), ignoreFocusOut: true },
    ),
  );
  const name = jobName.parse(typed.trim());
  const job = { desk, prompt, tools: defaultTools, budgetUsd: defaultBudgetUsd, ...(on && { on }) };
  await setInConfig(folder.path, ['jobs', name], job);
  return name;
}

export async function askForWebhook(folder: Folder): Promise<void> {
  const url = await orCancel(
    window.showInputBox({
      prompt: l10n.t('The address of a Slack or Discord webhook. Leave it empty to turn it off.'),
      password: true,
      ignoreFocusOut: true,
      validateInput: (text) =>
        text === '' || webhookUrl.safeParse(text).success
          ? undefined
          : l10n.t('It must be an https address.'),
    }),
  );
  await folder.call(setWebhook, { url: url || undefined });
  if (url) await folder.call(testWebhook, {});
  void window.showInformationMessage(
    url ? l10n.t('The webhook is set, and got a test message.') : l10n.t('The webhook is off.'),
  );
}
