import { env, l10n, ProgressLocation, Uri, window } from 'vscode';
import { orCancel, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { pairingMinutes } from '../bot';
import { serviceNames, services, type Service } from '../channel';
import { connectPhone, phoneTopic, tokenPatterns, type Connected } from '../operations';
import { newSlackAppLink, pairingText, tokenPrompts, whatLeaves } from '../wording';

export async function connect(folder: Folder): Promise<void> {
  const service = await pickService();
  await agreeTo(service);
  const tokens: string[] = [];
  for (const [index, prompt] of tokenPrompts(service).entries()) {
    const fault = l10n.t('That is not how a token of {0} looks.', serviceNames[service]);
    const typed = window.showInputBox({
      ...{ title: serviceNames[service], prompt, password: true, ignoreFocusOut: true },
      validateInput: (text) =>
        tokenPatterns[service][index]?.test(text.trim()) ? undefined : fault,
    });
    tokens.push(await orCancel(typed));
  }
  const connected = await window.withProgress(
    { location: ProgressLocation.Window, title: serviceNames[service] },
    () => folder.call(connectPhone, { service, tokens }),
  );
  await pair(folder, connected);
}

/** Shows the code for as long as it is of use. */
export async function pair(folder: Folder, connected: Connected): Promise<void> {
  const options = { location: ProgressLocation.Notification, cancellable: true };
  const isPaired =
    connected.code === undefined ||
    (await window.withProgress(options, (progress, cancellation) => {
      progress.report({ message: withoutLinks(pairingText(connected)) });
      return new Promise<boolean>((resolve) => {
        const end = (result: boolean): void => {
          clearTimeout(timer);
          watching.dispose();
          resolve(result);
        };
        const timer = setTimeout(end, pairingMinutes * 60_000, false);
        const watching = folder.office.watch(phoneTopic, (status) => {
          if (status?.state !== 'pairing') end(status?.state === 'connected');
        });
        cancellation.onCancellationRequested(() => end(false));
      });
    }));
  if (!isPaired) return;
  void window.showInformationMessage(withoutLinks(pairingText({ ...connected, code: undefined })));
}

async function pickService(): Promise<Service> {
  const details = {
    telegram: l10n.t('The quickest to set up: one token, from a chat with @BotFather'),
    slack: l10n.t('An app of your own in your workspace, with two tokens'),
  };
  const picks = services.map((service) => ({
    label: serviceNames[service],
    detail: details[service],
    service,
  }));
  const placeHolder = l10n.t('Where should the team reach you?');
  return (await orCancel(window.showQuickPick(picks, { placeHolder }))).service;
}

async function agreeTo(service: Service): Promise<void> {
  const makeApp = l10n.t('Make the Slack App');
  const buttons = service === 'slack' ? [makeApp, l10n.t('I Have the App')] : [l10n.t('Continue')];
  const chosen = await orCancel(
    window.showInformationMessage(
      l10n.t('Connect this team to {0}?', serviceNames[service]),
      { modal: true, detail: whatLeaves(service) },
      ...buttons,
    ),
  );
  if (chosen === makeApp) await env.openExternal(Uri.parse(newSlackAppLink()));
}
