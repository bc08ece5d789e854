import { l10n, window } from 'vscode';
import { webhookUrl } from '../webhook';
import { setWebhook, testWebhook } from '../operations';
import { orCancel } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';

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
