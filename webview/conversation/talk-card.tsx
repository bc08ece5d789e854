import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Exchange } from '../../src/core/exchange/exchange';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';

// Talk between desks is the point of the page, so unlike other tool calls it is never folded.

export function ReplyCard({ exchange: { to, answer, reason } }: { exchange: Exchange }): VNode {
  return (
    <section class="exchange card stack">
      <strong class="row">
        <Icon name="reply" />
        {answer === null ? t('{0} declined', to) : t('{0} answered', to)}
      </strong>
      <Markdown text={answer ?? reason ?? ''} />
    </section>
  );
}

export function AskCard(props: { desk: string; exchanges: Exchange[]; isWaiting: boolean }): VNode {
  const { desk, exchanges, isWaiting } = props;
  return (
    <section class="exchange card stack">
      <strong class="row">
        <Icon name="arrow-swap" color="charts.purple" />
        {exchanges[0]?.to === 'user'
          ? t('{0} asked you', desk)
          : t('{0} asked {1}', desk, exchanges.map(({ to }) => to).join(', '))}
      </strong>
      <div class="verbatim">{exchanges[0]?.question}</div>
      {exchanges.map((exchange) => (
        <div key={exchange.id}>
          {exchanges.length > 1 && <strong>{exchange.to}</strong>}
          <Outcome exchange={exchange} isWaiting={isWaiting} />
        </div>
      ))}
    </section>
  );
}

function Outcome({ exchange, isWaiting }: { exchange: Exchange; isWaiting: boolean }): VNode {
  const { to, state, answer, reason = '', stopped } = exchange;
  if (answer !== null) {
    return (
      <div class="answer">
        <Markdown text={answer} />
      </div>
    );
  }
  if (state === 'failed') {
    return <p class={`banner verbatim ${stopped ? '' : 'error'}`}>{t('No answer: {0}', reason)}</p>;
  }
  if (to === 'user') return <p class="muted">{t('Waiting for your answer')}</p>;
  if (!isWaiting) return <p class="muted">{t('{0} has not answered yet.', to)}</p>;
  return (
    <p class="row muted">
      <Icon name="loading~spin" />
      {t('Waiting for {0}', to)}
    </p>
  );
}
