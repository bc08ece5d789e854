import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Exchange } from '../../src/core/exchange/exchange';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';
import type { Send } from './send';
import type { ToolEntry } from './tool-entry';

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

/** Questions that the desk put to the user, with what came of them. */
export function QuestionsCard(props: { questions: string[]; entry: ToolEntry }): VNode {
  const { answers, result } = props.entry;
  return (
    <section class="exchange card stack">
      <strong class="row">
        <Icon name="question" color="charts.purple" />
        {t('A question for you')}
      </strong>
      {props.questions.map((question) => (
        <div key={question}>
          <div class="verbatim">{question}</div>
          {answers && <div class="answer verbatim">{answers[question]}</div>}
        </div>
      ))}
      {!answers && <p class="muted verbatim">{result?.text}</p>}
    </section>
  );
}

interface Asking {
  /** Whether the desk's call still waits for the answers. */
  isWaiting: boolean;
  waitingDesks: readonly string[];
  send: Send;
}

export function AskCard(props: Asking & { desk: string; exchanges: Exchange[] }): VNode {
  const { desk, exchanges, ...asking } = props;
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
          <Outcome exchange={exchange} {...asking} />
        </div>
      ))}
    </section>
  );
}

function Outcome({
  exchange,
  isWaiting,
  waitingDesks,
  send,
}: Asking & { exchange: Exchange }): VNode {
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
  if (waitingDesks.includes(to)) {
    return (
      <p class="row">
        <Icon name="bell-dot" color="problemsWarningIcon.foreground" />
        <button type="button" class="link" onClick={() => void send('showDesk', { desk: to })}>
          {t('Waiting for {0}, who is waiting for you', to)}
        </button>
      </p>
    );
  }
  if (!isWaiting) return <p class="muted">{t('{0} has not answered yet.', to)}</p>;
  return (
    <p class="row muted">
      <Icon name="loading~spin" />
      {t('Waiting for {0}', to)}
    </p>
  );
}
