import { t } from '@vscode/l10n';
import type { LiveDesk } from '../../core/desk/desk';
import type { DeskState } from '../../core/desk/status';
import type { Notice } from '../../core/needs/notices';
import type { Office } from '../../core/office/office';

/** Shows trouble that lasts once, however many desks it holds up, and takes it away when it is over. */
export function followTrouble({ roster, needs }: Office): void {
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
          choices: [{ id: 'try', label, approves: true, act: () => tryNow(desks) }],
        };
      }),
    );
  });

  roster.on('event', ({ name }, event) => {
    if (event.type !== 'exit-hook-failed') return;
    const title = t('A SessionEnd hook did not finish.');
    notices.tell({ key: `hook ${name}`, desk: name, title, action: event.reason });
  });

  // A reply to one desk shows that the sign-in works for all. A limit may bind one model only.
  roster.on('event', (_desk, { type }) => {
    if (type !== 'text' && type !== 'tool-call') return;
    for (const desk of roster.all()) {
      if (desk.lastingTrouble?.state === 'not-signed-in') desk.tryNow();
    }
  });
}

function titleOf(state: DeskState, names: string): string {
  if (state === 'not-signed-in') return t('Not signed in: {0}', names);
  return state === 'rate-limited'
    ? t('Waiting for a usage limit to end: {0}', names)
    : t('Waiting for Claude to be available: {0}', names);
}
