import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { dayOf } from '../../src/base/day';
import { formatUsd, ranked } from '../../src/base/usd';
import { lookOf } from '../../src/editor/desk-look';
import { progressLabel } from '../../src/features/queue/labels';
import { dayText } from '../../src/features/today/wording';
import { language } from '../frame/format';
import { StateIcon } from '../frame/icon';
import { DeskLink, Due, Link, Section, TicketLink, type TodayProps } from './parts';

const maxGoals = 10;
const maxBlocked = 5;
const maxSpenders = 3;

export function Goals({ state: { status }, send }: TodayProps): VNode {
  const { goals } = status;
  const blocked = status.blocked.filter(({ waitsItsTurn }) => !waitsItsTurn);
  const isShownElsewhere = (file: string): boolean =>
    [...status.needs, ...goals].some((one) => 'file' in one && one.file === file);
  const openBoard = (): unknown => send('open', { page: 'queue' });
  return (
    <Section title={t('Goals')} aside={<Link onClick={openBoard}>{t('Board')}</Link>}>
      {goals.length === 0 && <p class="muted">{t('No goal is open.')}</p>}
      {goals.slice(0, maxGoals).map((goal) => (
        <article key={goal.file} class="goal" aria-label={goal.title}>
          <h3>
            <TicketLink ticket={goal} send={send} />
          </h3>
          <div class="gauge" aria-hidden="true">
            <div class="filled" style={{ width: `${(100 * goal.done) / (goal.total || 1)}%` }} />
          </div>
          <div class="facts-line">
            <span>{progressLabel(goal)}</span>
            <Due of={goal} />
            {goal.costUsd > 0 && <span>{formatUsd(goal.costUsd)}</span>}
          </div>
          {goal.why !== undefined && <p class="muted verbatim">{goal.why}</p>}
        </article>
      ))}
      {goals.length > maxGoals && (
        <Link onClick={openBoard}>{t('{0} more on the board', goals.length - maxGoals)}</Link>
      )}
      {blocked.length > 0 && <p class="muted">{t('Blocked tickets: {0}', blocked.length)}</p>}
      {blocked
        .filter((ticket) => !isShownElsewhere(ticket.file))
        .slice(0, maxBlocked)
        .map((ticket) => (
          <div key={ticket.file}>
            <TicketLink ticket={ticket} send={send} />
            <p class="muted verbatim">{ticket.why}</p>
          </div>
        ))}
    </Section>
  );
}

export function Working({ state: { status, runningOn }, send }: TodayProps): VNode {
  const nobody =
    runningOn === undefined
      ? t('Nobody is working now.')
      : t('Nobody is working on this computer.');
  return (
    <Section title={t('At work')}>
      {status.working.length === 0 && <p class="muted">{nobody}</p>}
      {status.working.map(({ desk, state, detail, ticket }) => (
        <div key={desk} class="activity">
          <StateIcon state={state} />
          <div class="grow">
            <DeskLink desk={desk} send={send} /> <span class="muted">{lookOf(state).label}</span>
            <p class="ellipsis" title={detail}>
              {ticket?.title ?? detail}
            </p>
          </div>
        </div>
      ))}
    </Section>
  );
}

export function Cost({ state: { status }, send }: TodayProps): VNode {
  const { since, costUsd, costByDay, costByDesk } = status;
  const today = dayOf(Date.now());
  const todayUsd = costByDay[today] ?? 0;
  const details = <Link onClick={() => send('open', { page: 'cost' })}>{t('Details')}</Link>;
  return (
    <Section title={t('Estimated spend')} aside={details}>
      <dl class="amounts">
        <dt>{t('Today')}</dt>
        <dd>{formatUsd(todayUsd)}</dd>
        {Object.keys(costByDay).some((day) => day !== today) && (
          <>
            <dt>{t('Since {0}', dayText(dayOf(since), language))}</dt>
            <dd>{formatUsd(costUsd)}</dd>
          </>
        )}
        {ranked(costByDesk)
          .slice(0, maxSpenders)
          .map(([desk, usd]) => (
            <>
              <dt class="muted ellipsis">{desk}</dt>
              <dd class="muted">{formatUsd(usd)}</dd>
            </>
          ))}
      </dl>
    </Section>
  );
}
