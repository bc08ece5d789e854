import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { searchForm } from '../../src/base/unicode';
import type { exchangesPage } from '../../src/features/exchanges/editor/contract';
import { routeOf } from '../../src/features/exchanges/editor/look';
import { withChanges } from '../../src/core/exchange/recent';
import { showPage, useFocus, useSaved, type PageProps } from '../frame/page';
import { TextInput } from '../frame/text-input';
import { ExchangeCard } from './exchange-card';

function Exchanges({ state: { exchanges, focus }, send }: PageProps<typeof exchangesPage>): VNode {
  const [filter, setFilter] = useSaved('filter', '');
  useLayoutEffect(() => {
    if (focus) setFilter('');
  }, [focus?.at]);
  useFocus(focus);

  const wanted = searchForm(filter.trim());
  const shown = exchanges.filter(
    (exchange) =>
      !wanted ||
      searchForm(
        [routeOf(exchange), exchange.question, exchange.answer, exchange.reason].join('\n'),
      ).includes(wanted),
  );
  return (
    <div class="page stack">
      <h1>{t('Exchanges')}</h1>
      <TextInput label={t('Filter by desk or text')} value={filter} onInput={setFilter} />
      {shown.length === 0 && (
        <p class="muted">
          {filter
            ? t('No exchanges to show.')
            : t('When a desk is asked something, the question and its answer show here.')}
        </p>
      )}
      {shown.map((exchange) => (
        <ExchangeCard
          key={exchange.id}
          exchange={exchange}
          onRetry={() => void send('retry', { id: exchange.id })}
        />
      ))}
    </div>
  );
}

showPage<typeof exchangesPage>('exchanges', Exchanges, (state, changed) => ({
  ...state,
  exchanges: withChanges(state.exchanges, changed),
}));
