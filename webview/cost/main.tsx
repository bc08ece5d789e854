import './cost.css';
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { describeCap, raisedUsd, type CapStatus } from '../../src/features/cost/caps';
import { formatUsd, ranked } from '../../src/base/usd';
import type { costPage } from '../../src/features/cost/editor/contract';
import type { PlanLimit } from '../../src/core/spend/plan-limit';
import {
  describeCachedShare,
  describeReset,
  limitName,
  percent,
} from '../../src/features/cost/usage-words';
import { language } from '../frame/format';
import { showPage, type PageProps, type Send } from '../frame/page';
import { Button, Dropdown, IconButton } from '../frame/toolkit';
import { Chart, seriesColor } from './chart';

showPage<typeof costPage>('cost', Cost);

function Cost({ state, send }: PageProps<typeof costPage>): VNode {
  const { today, days, spend } = state;
  const plan = today.plan.filter(({ resetsAt }) => resetsAt > Date.now());
  const titles = new Map(Object.entries(state.titles));
  const periods = [
    { value: '1', label: t('Today') },
    ...[7, 30, 90].map((count) => ({ value: String(count), label: t('Last {0} days', count) })),
  ];
  return (
    <div class="page stack cost">
      <header>
        <h1>{t('Cost')}</h1>
        <p class="muted">{t("An estimate from Claude Code's own figures, not a bill.")}</p>
      </header>
      {today.problem && <p class="banner warning">{today.problem}</p>}
      {plan.length > 0 && (
        <section class="stack">
          <h2>{t('Your Claude plan')}</h2>
          <p class="muted">
            {t('All use of your account counts, as of the last time a desk worked.')}
          </p>
          <div class="caps">
            {plan.map((limit) => (
              <LimitCard key={limitName(limit)} limit={limit} />
            ))}
          </div>
        </section>
      )}
      <section class="stack">
        <h2>{t('Daily caps')}</h2>
        <div class="caps">
          {today.caps.map((cap) => (
            <CapCard key={`${cap.usd} ${cap.desk ?? ''}`} cap={cap} send={send} />
          ))}
        </div>
      </section>
      <section class="stack">
        <div class="row wrap">
          <h2 class="grow">{t('{0} spent', formatUsd(spend.totalUsd))}</h2>
          <Dropdown
            label={t('Period')}
            value={String(days)}
            options={periods}
            onChange={(value) => void send('showDays', { days: Number(value) })}
          />
        </div>
        {spend.meteredUsd < spend.totalUsd && (
          <p class="muted">
            {t(
              '{0} of this is only a guide: it is not charged by use.',
              formatUsd(spend.totalUsd - spend.meteredUsd),
            )}
          </p>
        )}
        {spend.cachedShare !== undefined && (
          <p class="muted">{describeCachedShare(spend.cachedShare)}</p>
        )}
        {spend.days.length === 0 ? (
          <p class="muted">{t('Nothing was spent in this period.')}</p>
        ) : (
          days > 1 && <Chart spend={spend} length={days} />
        )}
      </section>
      <div class="breakdowns">
        <Breakdown title={t('By desk')} amounts={spend.byDesk} colorOf={seriesColor} />
        <Breakdown title={t('By ticket')} amounts={spend.byTicket} titles={titles} />
        <Breakdown title={t('By job')} amounts={spend.byJob} />
      </div>
    </div>
  );
}

function CapCard({ cap, send }: { cap: CapStatus; send: Send<typeof costPage> }): VNode {
  const { desk, usd, spentUsd, level } = cap;
  const name = desk ?? t('Team');
  return (
    <div class={`card stack cap ${level}`} role="group" aria-label={name}>
      <div class="row">
        <h3 class="grow ellipsis">{name}</h3>
        <span class="amount">{t('{0} of {1}', formatUsd(spentUsd), formatUsd(usd))}</span>
        <IconButton
          icon="edit"
          label={t('Change the daily cap')}
          onClick={() => void send('editCap', { desk })}
        />
      </div>
      <Gauge share={usd > 0 ? spentUsd / usd : 1} />
      {(level === 'paused' || level === 'passed') && <p>{describeCap(cap)}</p>}
      {(level === 'paused' || level === 'near') && (
        <div>
          <Button secondary={level === 'near'} onClick={() => void send('raise', { desk })}>
            {t('Raise to {0} for Today', formatUsd(raisedUsd(cap)))}
          </Button>
        </div>
      )}
    </div>
  );
}

function LimitCard({ limit }: { limit: PlanLimit }): VNode {
  const level = limit.used >= 1 ? 'paused' : limit.used >= 0.8 ? 'near' : '';
  return (
    <div class={`card stack cap ${level}`} role="group" aria-label={limitName(limit)}>
      <div class="row">
        <h3 class="grow ellipsis">{limitName(limit)}</h3>
        <span class="amount">{t('{0} used', percent(limit.used))}</span>
      </div>
      <Gauge share={limit.used} />
      <p class="muted">{describeReset(limit, language)}</p>
    </div>
  );
}

function Gauge({ share }: { share: number }): VNode {
  return (
    <div class="gauge" aria-hidden="true">
      <div class="filled" style={{ width: `${Math.min(1, share) * 100}%` }} />
    </div>
  );
}

interface BreakdownProps {
  title: string;
  amounts: Record<string, number>;
  titles?: Map<string, string>;
  colorOf?: (rank: number) => string;
}

const maxRows = 50;

function Breakdown({ title, amounts, titles, colorOf }: BreakdownProps): VNode | null {
  const ranking = ranked(amounts);
  const rest = ranking.slice(maxRows);
  if (ranking.length === 0) return null;
  return (
    <table>
      <caption>{title}</caption>
      <tbody>
        {ranking.slice(0, maxRows).map(([name, usd], rank) => (
          <tr key={name}>
            <th scope="row" class="ellipsis" title={name}>
              {colorOf && <span class="swatch" style={{ background: colorOf(rank) }} />}
              {titles?.get(name) ?? name}
            </th>
            <td class="amount">{formatUsd(usd)}</td>
          </tr>
        ))}
        {rest.length > 0 && (
          <tr class="muted">
            <th scope="row">{t('{0} more', rest.length)}</th>
            <td class="amount">{formatUsd(rest.reduce((sum, [, usd]) => sum + usd, 0))}</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
