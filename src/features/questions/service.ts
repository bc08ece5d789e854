import { t } from '@vscode/l10n';
import type { Exchange } from '../../core/exchange/exchange';
import { waitsForUser } from '../../core/exchange/user';
import type { Notice } from '../../core/needs/notices';
import type { Office } from '../../core/office/office';
import { findDesk } from '../../core/team/names';
import { questionNotice } from './notice';

/** Puts the desks' questions before the user. Each is an exchange, which stores it and returns the answer. */
export function joinQuestions(office: Office): void {
  const notices = office.needs.notices('question');
  const show = (): void => {
    const waiting = office.exchanges.list().filter(waitsForUser);
    notices.show(waiting.map((question) => noticeOf(office, question)));
  };
  office.exchanges.on('change', ({ to }) => to === 'user' && show());
  office.on('team', show);
  sleepAfterAsking(office);
}

function noticeOf({ exchanges, team }: Office, question: Exchange): Notice {
  const { id, from, awaited } = question;
  const notice = questionNotice(question, (answer) => exchanges.answerAsUser(id, answer));
  const noting = (text: string): Notice => ({ ...notice, facts: [{ label: t('Desk'), text }] });
  if (!findDesk(team, from)) {
    const gone = t('The team no longer has this desk.');
    const act = (): void => exchanges.withdrawFromUser(id, gone);
    return {
      ...noting(gone),
      choices: [{ id: 'deny', label: t('Skip'), approves: false, isOneOff: true, act }],
    };
  }
  return awaited ? notice : noting(t('It was stopped. Your answer sets it to work again.'));
}

/** An answer may take days. A desk that runs something for the user to look at stays up as usual. */
function sleepAfterAsking({ exchanges, roster }: Office): void {
  const askers = new Set<string>();
  exchanges.on('change', ({ from, to, state }) => {
    if (to === 'user' && state === 'queued') askers.add(from);
  });
  roster.on('change', () => {
    for (const desk of [...askers].map((name) => roster.desk(name))) {
      if (desk.isAwake && !desk.isIdle) continue;
      askers.delete(desk.name);
      if (!desk.status.tasks) void desk.sleep();
    }
  });
}
