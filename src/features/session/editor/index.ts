import { l10n, ProgressLocation, window, type OutputChannel } from 'vscode';
import { windowCredential } from '../../../editor/environment';
import { isRehearsal } from '../../../base/state';
import { describeCredential } from '../../../core/agent/credential';
import { officeTopic } from '../../../core/desk/operations';
import { updateProgram } from '../../../core/office/program';
import type { Editor } from '../../../editor/editor';
import { orCancel, showFailure, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import { describeConnection, isConnected, writePlugin } from '../connection';
import { formatLostReplies } from '../lost-replies';
import { connectClaude, diagnoseReplies, disconnectClaude, verifyNative } from '../operations';
import { addSessionRows } from './rows';

export function addToEditor(editor: Editor): void {
  addSessionRows(editor);
  editor.perFolder(updatePlugin);
  const inFolder = (act: (folder: Folder) => Promise<void>) => async (target?: Target) =>
    act(await editor.pickFolder(target));
  editor.commands.handle('desks.session.connect', inFolder(connect));
  editor.commands.handle('desks.session.disconnect', inFolder(disconnect));
  editor.commands.handle('desks.session.verify', inFolder(verify));
  let channel: OutputChannel | undefined;
  const output = (): OutputChannel =>
    (channel ??= editor.keep(window.createOutputChannel(l10n.t('Desks: Lost Replies'))));
  editor.commands.handle(
    'desks.session.diagnose',
    inFolder((folder) => diagnose(folder, output)),
  );
}

/** After an update of the extension or the editor, the plugin and the service get the new Desks. */
function updatePlugin({ path }: Folder): void {
  try {
    updateProgram(import.meta.dirname);
    if (isConnected(path)) writePlugin(path, import.meta.dirname);
  } catch (error) {
    showFailure(error);
  }
}

async function connect(folder: Folder): Promise<void> {
  const question = l10n.t('Connect your own Claude Code to this team?');
  const options = { modal: true, detail: describeConnection(folder.path) };
  await orCancel(window.showInformationMessage(question, options, l10n.t('Connect')));
  await withProgress(l10n.t('Installing the plugin…'), () => folder.call(connectClaude, {}));
  void window.showInformationMessage(
    l10n.t('Connected. Start a new Claude Code session in this folder to use it.'),
  );
}

async function disconnect(folder: Folder): Promise<void> {
  await withProgress(l10n.t('Removing the plugin…'), () => folder.call(disconnectClaude, {}));
  void window.showInformationMessage(l10n.t('Claude Code is disconnected from this team.'));
}

async function verify(folder: Folder): Promise<void> {
  const payer = describeCredential(
    folder.office.latest(officeTopic)?.credential ?? windowCredential(),
  );
  const ways = [
    {
      label: l10n.t('With the real model'),
      detail: l10n.t('A few short calls, paid by {0}.', payer),
      rehearse: false,
    },
    {
      label: l10n.t('As a rehearsal'),
      detail: l10n.t('Free. It checks this version, but not your settings or provider.'),
      rehearse: true,
    },
  ];
  const placeHolder = l10n.t('Two throwaway sessions will message each other.');
  const rehearse =
    isRehearsal() || (await orCancel(window.showQuickPick(ways, { placeHolder }))).rehearse;
  const { failure, steps, rehearsal } = await withProgress(l10n.t('Verifying SendMessage…'), () =>
    folder.call(verifyNative, { rehearse }),
  );
  const label = rehearsal ? `${l10n.t('Rehearsal:')} ` : '';
  if (failure) {
    const verdict = l10n.t('SendMessage is not proved. {0} {1}', failure.cause, failure.fix);
    void window.showWarningMessage(label + withoutLinks(verdict));
  } else {
    const ms = steps.at(-1)?.afterMs ?? 0;
    void window.showInformationMessage(
      label + l10n.t('SendMessage works, there and back in {0} ms.', ms),
    );
  }
}

async function diagnose(folder: Folder, output: () => OutputChannel): Promise<void> {
  const found = await withProgress(l10n.t('Reading transcripts…'), () =>
    folder.call(diagnoseReplies, {}),
  );
  if (found.lost.length === 0) {
    void window.showInformationMessage(formatLostReplies(found));
    return;
  }
  output().replace(formatLostReplies(found));
  output().show();
}

function withProgress<Result>(title: string, work: () => Promise<Result>): Thenable<Result> {
  return window.withProgress({ location: ProgressLocation.Window, title }, work);
}
