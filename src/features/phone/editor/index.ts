import { l10n, window, workspace } from 'vscode';
import { listNeeds } from '../../../core/needs/operations';
import { openIdleOffice } from '../../../core/office/client/resume';
import type { Editor } from '../../../editor/editor';
import { agentVariables, windowCredential } from '../../../editor/environment';
import { orCancel, showFailure } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import type { Row } from '../../../editor/tree/row';
import { phoneStore } from '../bot';
import { serviceNames } from '../channel';
import {
  disconnectPhone,
  phoneTopic,
  renewCode,
  setDigest,
  storedStatus,
  type PhoneStatus,
} from '../operations';
import { digestText, stateText } from '../wording';
import { connect, pair } from './connect';

const digestTimes = ['07:00', '08:00', '09:00', '12:00', '18:00', '21:00'];

export function addToEditor(editor: Editor): void {
  const shown = editor.perFolder((folder) => {
    const latest = { status: storedStatus(folder.path, false) };
    folder.keep(
      folder.office.watch(phoneTopic, (status) => {
        latest.status = status ?? storedStatus(folder.path, false);
        editor.tree.refresh();
      }),
    );
    // An office spends on the account of whoever opens it, so another account needs a click.
    const isSamePayer =
      latest.status && phoneStore(folder.path).read().paidBy === windowCredential();
    if (isSamePayer && workspace.isTrusted) {
      openIdleOffice(folder.path, agentVariables()).catch(showFailure);
    }
    return latest;
  });
  editor.tree.add({ sections: (folder) => rowsOf(shown(folder).status) });

  const onFolder = (act: (folder: Folder) => Promise<unknown>) => async (target?: Target) => {
    await act(await editor.pickFolder(target));
  };
  const { commands } = editor;
  commands.handle('desks.phone.connect', onFolder(connect));
  commands.handle('desks.phone.listen', onFolder(listen));
  commands.handle('desks.phone.digest', onFolder(chooseDigest));
  commands.handle(
    'desks.phone.pair',
    onFolder(async (folder) => pair(folder, await folder.call(renewCode, {}))),
  );
  commands.handle(
    'desks.phone.disconnect',
    onFolder(async (folder) => {
      await folder.call(disconnectPhone, {});
      void window.showInformationMessage(l10n.t('No phone is connected.'));
    }),
  );
}

/** Any call opens the office, which listens by itself. */
function listen(folder: Folder): Promise<unknown> {
  return folder.call(listNeeds, {});
}

async function chooseDigest(folder: Folder): Promise<void> {
  const picks = [...digestTimes, undefined].map((at) => ({ label: digestText(at), at }));
  const { at } = await orCancel(window.showQuickPick(picks));
  await folder.call(setDigest, { at });
}

function rowsOf(status: PhoneStatus | null): Row[] {
  if (!status) return [];
  const { service, bot, state, trouble, digestAt } = status;
  const isWell = state === 'connected' && trouble === undefined;
  const clicks = {
    pairing: 'desks.phone.pair',
    closed: 'desks.phone.listen',
    connected: status.mustBeMended ? 'desks.phone.connect' : undefined,
  } as const;
  return [
    {
      id: 'phone',
      label: l10n.t('Phone'),
      description: isWell ? `${serviceNames[service]} @${bot}` : stateText(status),
      tooltip: [`${serviceNames[service]} @${bot}`, stateText(status), digestText(digestAt)].join(
        '\n',
      ),
      ...(isWell
        ? { icon: 'device-mobile' }
        : { icon: 'warning', color: 'list.warningForeground' }),
      tags: ['phone'],
      click: clicks[state],
    },
  ];
}
