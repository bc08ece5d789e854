import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';
import type { Response, Talk } from './talk';

/** Talk between desks is the point of the page, so unlike other tool calls it is never folded. */
export function TalkCard({ desk, talk }: { desk: string; talk: Talk }): VNode {
  if (talk.kind === 'reply') {
    return (
      <section class="exchange card stack">
        <strong class="row">
          <Icon name="reply" />
          {talk.declined ? t('{0} declined', desk) : t('{0} answered', desk)}
        </strong>
        <Markdown text={talk.answer} />
      </section>
    );
  }
  const { question, responses } = talk;
  return (
    <section class="exchange card stack">
      <strong class="row">
        <Icon name="arrow-swap" color="charts.purple" />
        {t('{0} asked {1}', desk, responses.map((response) => response.desk).join(', '))}
      </strong>
      <div class="verbatim">{question}</div>
      {responses.map((response) => (
        <div key={response.desk}>
          {responses.length > 1 && <strong>{response.desk}</strong>}
          <Outcome {...response} />
        </div>
      ))}
    </section>
  );
}

function Outcome({ desk, outcome, text }: Response): VNode {
  switch (outcome) {
    case 'answered':
      return (
        <div class="answer">
          <Markdown text={text} />
        </div>
      );
    case 'failed':
      return <p class="banner error verbatim">{t('No answer: {0}', text)}</p>;
    case 'pending':
      return <p class="muted">{t('The answer comes later, as a message.')}</p>;
    case 'waiting':
      return (
        <p class="row muted">
          <Icon name="loading~spin" />
          {t('Waiting for {0}', desk)}
        </p>
      );
  }
}
