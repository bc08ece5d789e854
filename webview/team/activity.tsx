import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { OpenAsk } from '../../src/features/org/editor/contract';
import type { Verification } from '../../src/core/exchange/verification';
import { theUser } from '../../src/features/queue/ticket';
import { Icon } from '../frame/icon';
import { RelativeTime } from '../frame/time';

export function Asks({ asks }: { asks: OpenAsk[] }): VNode {
  if (asks.length === 0) return <p class="muted">{t('No question is open right now.')}</p>;
  return (
    <ul class="lines">
      {asks.map(({ id, from, to, question, at }) => (
        <li key={id} class="row">
          <Icon name="arrow-swap" color="charts.purple" />
          <strong>{`${from ?? t('You')} → ${to === theUser ? t('You') : to}`}</strong>
          <span class="grow ellipsis" title={question}>
            {question}
          </span>
          <RelativeTime at={at} />
        </li>
      ))}
    </ul>
  );
}

export function Trips({ trips }: { trips: Verification[] }): VNode {
  if (trips.length === 0) return <p class="muted">{t('No round trip has been verified yet.')}</p>;
  return (
    <ul class="lines">
      {trips.map((trip) => {
        const { icon, color, verdict } = verdictOf(trip);
        return (
          <li key={trip.id} class="row">
            <Icon name={icon} color={color} />
            <strong>{`${trip.from} → ${trip.to}`}</strong>
            <span class="grow ellipsis" title={trip.failure?.fix}>
              {trip.rehearsal ? t('{0} (rehearsal)', verdict) : verdict}
            </span>
            <RelativeTime at={trip.at} />
          </li>
        );
      })}
    </ul>
  );
}

function verdictOf(trip: Verification): { icon: string; color?: string; verdict: string } {
  if (trip.running) return { icon: 'loading~spin', verdict: t('Under way') };
  if (trip.ok) return { icon: 'pass', color: 'testing.iconPassed', verdict: t('Proved') };
  const verdict = t('Not proved. {0}', trip.failure?.cause ?? '');
  return { icon: 'error', color: 'testing.iconFailed', verdict };
}
