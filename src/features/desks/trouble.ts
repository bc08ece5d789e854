import { t } from '@vscode/l10n';
import { settingsFiles } from '../../agents';
import { watchPaths, type Watcher } from '../../base/watch';
import type { LiveDesk } from '../../core/desk/desk';
import type { DeskState } from '../../core/desk/status';
import type { Notice } from '../../core/needs/notices';
import type { Office } from '../../core/office/office';
import { findDesk } from '../../core/team/names';
import { stoppedByDesks } from '../gate';

/** Shows trouble that lasts once, however many desks it holds up, and takes it away when it is over. */
export function followTrouble(office: Office): void {
  const { roster, needs } = office;
  retryOnNewSettings(office);
  const notices = needs.notices('trouble');
  /** Each click begins a new matter, so that the notice comes back if the trouble is still there. */
  let tries = 0;
  const tryNow = (desks: LiveDesk[]): void => {
    tries++;
    for (const desk of desks) desk.tryNow();
  };

  roster.on('change', () => {
    const byState = new Map<DeskState, LiveDesk[]>();
    for (const desk of roster.all()) {
      const state = desk.lastingTrouble?.state;
      if (state) byState.set(state, [...(byState.get(state) ?? []), desk]);
    }
    notices.show(
      [...byState].map(([state, desks]): Notice => {
        const label = t('Try Now');
        return {
          key: `${state} ${tries}`,
          desk: '',
          title: titleOf(state, desks.map(({ name }) => name).join(', ')),
          action: desks[0]?.lastingTrouble?.detail,
          haltsWork: true,
          choices: [{ id: 'try', label, approves: true, isOneOff: true, act: () => tryNow(desks) }],
        };
      }),
    );
  });

  roster.on('event', ({ name }, event) => {
    if (event.type !== 'exit-hook-failed') return;
    // The user has been asked about a hook that Desks stops, and it is meant to fail.
    const reasons = event.reasons.filter((reason) => !reason.includes(stoppedByDesks));
    if (reasons.length === 0) return;
    const title = t('A SessionEnd hook did not finish.');
    notices.tell({ key: `hook ${name}`, desk: name, title, action: reasons.join('\n') });
  });

  // A reply to one desk shows that the sign-in works for all. A limit may bind one model only.
  roster.on('event', (_desk, { type }) => {
    if (type !== 'text' && type !== 'tool-call') return;
    for (const desk of roster.all()) {
      if (desk.lastingTrouble?.state === 'not-signed-in') desk.tryNow();
    }
  });
}

/** The settings may now name a model that the limit does not bind. A refused try costs nothing. */
function retryOnNewSettings(office: Office): void {
  const watchers = new Map<LiveDesk, Watcher>();
  office.roster.on('change', () => {
    for (const desk of office.roster.all()) {
      const isLimited = desk.lastingTrouble?.state === 'rate-limited';
      if (isLimited === watchers.has(desk)) continue;
      watchers.get(desk)?.dispose();
      watchers.delete(desk);
      if (!isLimited || office.lifetime.isClosing) continue;
      const cwd = findDesk(office.team, desk.name)?.cwd ?? office.folder;
      const files = settingsFiles(cwd, office.trust.trusted);
      watchers.set(
        desk,
        watchPaths(files, () => desk.renew()),
      );
    }
  });
  office.lifetime.onClose(() => watchers.forEach((watcher) => watcher.dispose()));
}

function titleOf(state: DeskState, names: string): string {
  if (state === 'not-signed-in') return t('Not signed in: {0}', names);
  return state === 'rate-limited'
    ? t('Waiting for a usage limit to end: {0}', names)
    : t('Waiting for Claude to be available: {0}', names);
}
