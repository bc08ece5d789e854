import { t } from '@vscode/l10n';
import { staleAfterDays } from '../../handoff';
import { Alerts } from '../alerts';
import type { Runner } from '../runner';
import { failureOf } from '../runs';
import { webhookStore } from '../webhook';
import type { Office } from '../../../core/office/office';
import { handoffAges, checkEveryMs } from './conditions';

/** Tells the webhook of what needs the user, failed jobs and stale desks. Only titles leave the machine. */
export function joinAlerts(office: Office, runner: Runner): void {
  const { folder, needs, lifetime } = office;
  const store = webhookStore(folder);
  const notices = needs.notices('webhook');
  let isTellingOfItself = false;
  const alerts = new Alerts(folder, (failure) => {
    if (failure === undefined) return notices.withdraw('failed');
    const title = t('The webhook could not be told.');
    isTellingOfItself = true;
    notices.tell({ key: 'failed', desk: '', title, action: failure });
    isTellingOfItself = false;
  });
  const send = (line: string): void => {
    if (store.read().url) alerts.send(line);
  };
  lifetime.stayWhile(() => alerts.isSending);

  needs.on('added', ({ desk, title, kind }) => {
    if (isTellingOfItself) return;
    // A question's title is the model's own text.
    const what = kind === 'question' ? t('A question') : title;
    setImmediate(send, t('Needs you: {0}', [desk, what].filter(Boolean).join(': ')));
  });

  runner.on('ended', (result) => {
    const failure = failureOf(result);
    // That of a triggered run becomes a notice, and is sent as one.
    if (failure && !result.triggered) setImmediate(send, failure);
  });

  const tellOfStaleDesks = async (): Promise<void> => {
    if (!store.read().url) return;
    const stale = handoffAges(office.team).filter(({ ageDays }) => ageDays >= staleAfterDays);
    await store.update((webhook) => {
      for (const { desk, ageDays } of stale.filter(
        ({ desk }) => !webhook.staleDesks.includes(desk),
      )) {
        send(t('{0} has not updated its handoff for {1} days.', desk, ageDays));
      }
      return { ...webhook, staleDesks: stale.map(({ desk }) => desk) };
    });
  };
  lifetime.whileStarted(() => {
    void tellOfStaleDesks();
    const timer = setInterval(() => void tellOfStaleDesks(), checkEveryMs);
    return () => clearInterval(timer);
  });
}
