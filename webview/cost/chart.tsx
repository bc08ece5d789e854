import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { addDays, type Day } from '../../src/base/day';
import type { Spend } from '../../src/core/spend/spend';
import { formatUsd, ranked } from '../../src/base/usd';
import { language } from '../frame/format';

const palette = ['blue', 'green', 'purple', 'yellow', 'red'];

/** The desks that spent most have a colour each, and the others share one. */
export function seriesColor(rank: number): string {
  const color = palette[rank];
  return color ? `var(--vscode-charts-${color})` : 'var(--vscode-disabledForeground)';
}

/** A bar for each day of the period, stacked by desk. */
export function Chart({ spend, length }: { spend: Spend; length: number }): VNode {
  const desks = ranked(spend.byDesk).map(([desk]) => desk);
  const spent = new Map(spend.days.map((entry) => [entry.day, entry]));
  const top = roundAbove(Math.max(0.1, ...spend.days.map(({ totalUsd }) => totalUsd)));
  return (
    <div class="chart" role="group" aria-label={t('Spend by day')}>
      <div class="scale muted amount" aria-hidden="true">
        {[top, top / 2, 0].map((usd) => (
          <span key={usd}>{formatUsd(usd)}</span>
        ))}
      </div>
      <div class="bars">
        {Array.from({ length }, (_, index) => {
          const day = addDays(spend.from, index);
          const entry = spent.get(day);
          if (!entry) return <div key={day} class="bar" />;
          const parts = ranked(entry.byDesk);
          const label = `${dateOf(day)}: ${formatUsd(entry.totalUsd)}`;
          const title = [label, ...parts.map(([desk, usd]) => `${desk}: ${formatUsd(usd)}`)];
          return (
            <div key={day} class="bar" role="img" aria-label={label} title={title.join('\n')}>
              {parts
                .map(([desk, usd]) => ({ rank: desks.indexOf(desk), usd }))
                .sort((a, b) => a.rank - b.rank)
                .map(({ rank, usd }) => (
                  <div
                    key={rank}
                    style={{ height: `${(usd / top) * 100}%`, background: seriesColor(rank) }}
                  />
                ))}
            </div>
          );
        })}
      </div>
      <div class="dates muted" aria-hidden="true">
        <span>{dateOf(spend.from)}</span>
        <span>{dateOf(spend.to)}</span>
      </div>
    </div>
  );
}

/** The next round figure, for the top of the scale. */
function roundAbove(usd: number): number {
  const power = 10 ** Math.floor(Math.log10(usd));
  return power * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * power >= usd) ?? 10);
}

function dateOf(day: Day): string {
  return new Date(day).toLocaleDateString(language, {
    month: 'short',
    day: 'numeric',
    timeZone: 'UTC',
  });
}
