import path from 'node:path';
import { l10n, window } from 'vscode';
import { windowCredential } from './environment';
import { isRehearsal } from '../base/state';
import { describeCredential } from '../core/agent/credential';
import { perform, user } from '../core/operation';
import { trust } from '../core/team/operations';
import { orCancel } from './failures';

/** The one decision about a folder. Backing out of it decides nothing. `next` says what then begins. */
export async function chooseTrust(folder: string, next?: string): Promise<void> {
  const choices = [
    { title: l10n.t('Let the Team Work on Its Own'), trusted: true, edits: true, autonomous: true },
    { title: l10n.t('Trust and Allow Edits'), trusted: true, edits: true },
    { title: l10n.t('Trust, but Ask Before Edits'), trusted: true, edits: false },
    { title: l10n.t('Run Without Trust'), trusted: false, edits: false },
  ];
  const detail = [
    ...(next ? [next] : []),
    isRehearsal()
      ? l10n.t('This is a rehearsal, so nothing is billed.')
      : l10n.t(
          'Their work is paid for by {0}. Rehearsals are always free.',
          describeCredential(windowCredential()),
        ),
    l10n.t(
      'Trust this folder only if you made it, or know who did. Desks then follow its instructions and settings, which can run programs on this computer. Without trust, they use only your own settings.',
    ),
    l10n.t(
      'On its own, the team edits files here, runs commands in a sandbox and reads the web without asking. You can undo its edits. Whatever you choose, pushing, publishing, sending and paying wait for your approval.',
    ),
  ].join('\n\n');
  const question = l10n.t('Let desks work in "{0}"?', path.basename(folder));
  const { trusted, edits, autonomous } = await orCancel(
    window.showInformationMessage(question, { modal: true, detail }, ...choices),
  );
  await perform(trust, { trusted, edits, autonomous }, { folder, caller: user });
}
