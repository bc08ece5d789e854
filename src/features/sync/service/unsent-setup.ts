import { t } from '@vscode/l10n';
import { isInside, shownPath } from '../../../base/paths';
import type { Turns } from '../../../base/turns';
import type { Office } from '../../../core/office/office';
import { syncFiles } from '../commit';
import type { Rounds } from './rounds';

/**
 * Sync never sends desks and settings by itself. Without them, a ticket for a new or renamed desk
 * would wait unseen on the other computer, so the user is asked.
 */
export function offerToSendSetup(office: Office, turns: Turns, rounds: Rounds): void {
  const { folder, needs } = office;
  const notices = needs.notices('sync-setup');
  rounds.on('ended', () => {
    const files = rounds.uncommitted.filter((file) => isDeskOrSettings(folder, file));
    if (files.length === 0) return notices.show([]);
    const send = async (): Promise<void> => {
      const isOwn = (file: string): boolean => files.includes(file);
      await turns.take(() => syncFiles({ folder, cwd: folder, isOwn, push: false }));
      notices.show([]);
      await rounds.run();
    };
    const names = files.map((file) => shownPath(folder, file)).join('\n');
    notices.show([
      {
        key: names,
        desk: '',
        title: t("Your other computers lack these changes to the team's setup. Send them?"),
        action: names,
        choices: [
          { id: 'send', label: t('Send'), approves: true, act: send },
          { id: 'later', label: t('Not Now'), approves: false, isOneOff: true },
        ],
      },
    ]);
  });
}

function isDeskOrSettings(folder: string, file: string): boolean {
  const pattern = /(?:^|\/)\.claude\/(?:agents\/.*\.md|desks\.json)$/i;
  return isInside(folder, file) && pattern.test(shownPath(folder, file));
}
