import { setTimeout as delay } from 'node:timers/promises';
import { l10n, window, workspace } from 'vscode';
import { credentialOf } from '../../../agents';
import { describeCredential } from '../../../core/agent/credential';
import { startTeam } from '../../../core/desk/operations';
import { openOffice } from '../../../core/office/client/connect';
import { resumption } from '../../../core/office/client/resume';
import { user } from '../../../core/operation';
import type { Editor } from '../../../editor/editor';
import { showFailure, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';

/** Time for an office that is closing to be gone, and for a service or a newer Desks to open the next. */
const settleMs = 2000;
/** An office that keeps ending is left to the user. */
const maxResumes = 3;
const withinMs = 10 * 60_000;

/** Opens the office of a started team again, after a kill or a restart of the machine. */
export function addResuming(editor: Editor): void {
  editor.perFolder((folder) => {
    const resumedAt: number[] = [];
    let looking = Promise.resolve();
    let isOpen = true;
    const look = (afterMs: number): void => {
      looking = looking
        .then(() => delay(afterMs))
        .then(() => (isOpen && workspace.isTrusted ? resume(folder, resumedAt) : undefined))
        .catch(showFailure);
    };
    const listeners = [
      workspace.onDidGrantWorkspaceTrust(() => look(0)),
      folder.office.onDidChange(() => {
        if (!folder.office.isRunning) look(settleMs);
      }),
    ];
    look(0);
    return {
      dispose() {
        isOpen = false;
        for (const listener of listeners) listener.dispose();
      },
    };
  });
}

async function resume(folder: Folder, resumedAt: number[]): Promise<void> {
  const own = credentialOf(process.env);
  const step = resumption(folder.path, own);
  if (step === 'nothing') return;
  const recent = resumedAt.filter((at) => performance.now() - at < withinMs);
  if (step === 'resume' && recent.length < maxResumes) {
    resumedAt.push(performance.now());
    (await openOffice(folder.path, user)).close();
    return;
  }
  const message = l10n.t(
    'The team of "{0}" was started, but its office has ended. Start it again, paid for by {1}?',
    folder.name,
    describeCredential(own),
  );
  window
    .showWarningMessage(withoutLinks(message), l10n.t('Start Team'))
    .then((chosen) => (chosen ? folder.call(startTeam, {}) : undefined))
    .then(undefined, showFailure);
}
