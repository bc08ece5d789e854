import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { l10n, window, workspace } from 'vscode';
import { messageOf } from '../../../base/errors';
import { describeCredential } from '../../../core/agent/credential';
import { startTeam } from '../../../core/desk/operations';
import { openOffice } from '../../../core/office/client/connect';
import { makeWay, resumption } from '../../../core/office/client/resume';
import { foldersUpdated } from '../../../core/office/client/runtime';
import { user } from '../../../core/operation';
import type { Editor } from '../../../editor/editor';
import { agentVariables, windowCredential } from '../../../editor/environment';
import { showFailure, withoutLinks } from '../../../editor/failures';

/** Time for an office that is closing to be gone, and for a service or a newer Desks to open the next. */
const settleMs = 2000;
/** An office that keeps ending is left to the user. */
const maxResumes = 3;
const withinMs = 10 * 60_000;

/** Opens the office of a started team again, after a kill, an update or a restart of the machine. */
export function addResuming(editor: Editor): void {
  editor.perFolder((folder) => {
    const resumedAt: number[] = [];
    let looking = Promise.resolve();
    let isOpen = true;
    const look = (afterMs: number): void => {
      looking = looking
        .then(() => delay(afterMs))
        .then(() => (isOpen && workspace.isTrusted ? resume(folder.path, resumedAt) : undefined))
        .catch(showFailure);
    };
    folder.keep({ dispose: () => (isOpen = false) });
    folder.keep(workspace.onDidGrantWorkspaceTrust(() => look(0)));
    folder.keep(
      folder.office.onDidChange(() => {
        if (!folder.office.isRunning) look(settleMs);
      }),
    );
    look(0);
  });
  resumeOthers(editor).catch(showFailure);
}

/** An update also ends the teams whose windows were closed, and brings no window of theirs back. */
async function resumeOthers(editor: Editor): Promise<void> {
  await delay(settleMs);
  if (!workspace.isTrusted) return;
  const open = editor.folders.map((folder) => folder.path);
  for (const folder of foldersUpdated()) if (!open.includes(folder)) await resume(folder, []);
}

async function resume(folder: string, resumedAt: number[]): Promise<void> {
  const own = windowCredential();
  await makeWay(folder, own);
  const step = resumption(folder, own);
  if (step === 'nothing') return;
  const name = path.basename(folder);
  const recent = resumedAt.filter((at) => performance.now() - at < withinMs);
  if (step === 'ask' || recent.length >= maxResumes) {
    const question = l10n.t(
      'The team of "{0}" was started, but its office has ended. Start it again, paid for by {1}?',
      name,
      describeCredential(own),
    );
    offerStart(folder, question);
    return;
  }
  resumedAt.push(performance.now());
  try {
    (await openOffice(folder, user, agentVariables())).close();
  } catch (error) {
    offerStart(folder, l10n.t('The team of "{0}" did not come back. {1}', name, messageOf(error)));
  }
}

function offerStart(folder: string, message: string): void {
  const start = async (): Promise<void> => {
    const office = await openOffice(folder, user, agentVariables());
    await office.call(startTeam, {}).finally(() => office.close());
  };
  window
    .showWarningMessage(withoutLinks(message), l10n.t('Start Team'))
    .then((chosen) => (chosen ? start() : undefined))
    .then(undefined, showFailure);
}
