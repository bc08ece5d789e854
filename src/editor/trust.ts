import path from 'node:path';
import { l10n, window } from 'vscode';
import { credentialOf, describeCredential } from '../claude/credential';
import { isRehearsal } from '../files/state';
import { perform, user } from '../operations/operation';
import { trust } from '../operations/setup';
import { orCancel } from './failures';

/** The one decision about a folder. Backing out of it decides nothing. `next` says what then begins. */
export async function chooseTrust(folder: string, next?: string): Promise<void> {
  const choices = [
    { title: l10n.t('Trust, but Ask Before Edits'), trusted: true, edits: false },
    { title: l10n.t('Trust and Allow Edits'), trusted: true, edits: true },
    { title: l10n.t('Run Without Trust'), trusted: false, edits: false },
  ];
  const detail = [
    ...(next ? [next] : []),
    isRehearsal()
      ? l10n.t('This is a rehearsal, so nothing is billed.')
      : l10n.t(
          'Their work is paid for by {0}. Rehearsals are always free.',
          describeCredential(credentialOf(process.env)),
        ),
    l10n.t(
      "With trust, this folder's own Claude Code settings apply: its instructions, hooks, MCP servers and permissions. Trust only a folder whose files you know.",
    ),
    l10n.t(
      'With edits allowed, desks change files in this folder without asking. Whatever cannot be undone still waits for you.',
    ),
  ].join('\n\n');
  const question = l10n.t('Let desks work in "{0}"?', path.basename(folder));
  const { trusted, edits } = await orCancel(
    window.showInformationMessage(question, { modal: true, detail }, ...choices),
  );
  await perform(trust, { trusted, edits }, { folder, caller: user });
}
