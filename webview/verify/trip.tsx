import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { StepName, Verification } from '../../src/core/exchange/verification';
import { duration } from '../frame/format';
import { Icon } from '../frame/icon';
import { RelativeTime } from '../frame/time';

const passed = { name: 'pass-filled', color: 'testing.iconPassed' };
const broken = { name: 'error', color: 'testing.iconFailed' };
const underWay = { name: 'loading~spin' };
const notReached = { name: 'circle-large-outline', color: 'disabledForeground' };

/** One round trip: its verdict, its four steps in time, and the answer or the fault. */
export function Trip({ trip }: { trip: Verification }): VNode {
  const { from, to, running, ok, answer, failure } = trip;
  const titles: Record<StepName, string> = {
    asked: t('{0} asked', from),
    received: t('{0} received the question', to),
    answered: t('{0} answered with the secret', to),
    returned: t('The answer returned to {0}', from),
  };
  const steps = (Object.keys(titles) as StepName[]).map((name) => ({
    name,
    ...trip.steps.find((step) => step.name === name),
  }));
  const next = steps.find((step) => !step.ok);

  return (
    <section class="trip card stack" aria-label={`${from} → ${to}`}>
      <div class="row wrap">
        <h2>
          {from} → {to}
        </h2>
        <strong class="row tight" role="status">
          <Icon {...(running ? underWay : ok ? passed : broken)} />
          {running ? t('Under way') : ok ? t('Proved') : t('Not proved')}
        </strong>
        {trip.rehearsal && <span class="tag">{t('Rehearsal: a scripted model stood in')}</span>}
        <span class="grow" />
        <RelativeTime at={trip.at} />
      </div>
      <ol class="timeline">
        {steps.map((step) => (
          <li key={step.name}>
            {step.ok ? (
              <Icon {...passed} label={t('Proved')} />
            ) : step.name === failure?.step ? (
              <Icon {...broken} label={t('Not proved')} />
            ) : running && step === next ? (
              <Icon {...underWay} label={t('Under way')} />
            ) : (
              <Icon {...notReached} label={t('Not reached')} />
            )}
            <div class="grow">
              {titles[step.name]}
              {step.evidence && (
                <div class="evidence muted ellipsis" title={step.evidence}>
                  {step.evidence}
                </div>
              )}
            </div>
            {step.afterMs !== undefined && <span class="muted">{duration(step.afterMs)}</span>}
          </li>
        ))}
      </ol>
      {answer !== undefined && (
        <div>
          <h3>{t('The answer, word for word')}</h3>
          <pre>{answer}</pre>
        </div>
      )}
      {failure && (
        <dl class="banner error">
          <dt>{t('Likely cause')}</dt>
          <dd class="verbatim">{failure.cause}</dd>
          <dt>{t('Fix')}</dt>
          <dd class="verbatim">{failure.fix}</dd>
        </dl>
      )}
    </section>
  );
}
