import { t } from '@vscode/l10n';
import { Component, type VNode } from 'preact';
import type { Entry } from '../../src/desk/entry';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';
import { Message } from './message';
import { talkIn, type Talk } from './talk';

type ToolEntry = Entry & { kind: 'tool' };

interface EntryProps {
  entry: Entry;
  desk: string;
  onTicket: (file: string) => void;
}

/** While text streams, only its own entry is drawn again. */
export class EntryView extends Component<EntryProps> {
  override shouldComponentUpdate({ entry }: EntryProps): boolean {
    return entry !== this.props.entry;
  }

  render(): VNode {
    const { entry, desk, onTicket } = this.props;
    switch (entry.kind) {
      case 'message':
        return <Message entry={entry} onTicket={onTicket} />;
      case 'text':
        return <Markdown text={entry.text} />;
      case 'notice':
        return entry.isError ? (
          <p class="banner error verbatim">{entry.text}</p>
        ) : (
          <p class="happening row muted">
            <Icon name="info" />
            {entry.text}
          </p>
        );
      case 'tool': {
        const talk = talkIn(entry);
        return talk ? (
          <TalkView desk={desk} talk={talk} entry={entry} />
        ) : (
          <ToolCall entry={entry} />
        );
      }
    }
  }
}

function ToolCall({ entry }: { entry: ToolEntry }): VNode {
  const { tool, summary, input, result, bySubagent } = entry;
  return (
    <details class="tool fold">
      <summary class="row">
        <Icon name="chevron-right" />
        <strong>{toolLabel(tool)}</strong>
        <span class="ellipsis">{summary}</span>
        {bySubagent && <span class="tag">{t('subagent')}</span>}
        {!result && <Icon name="loading~spin" label={t('Under way')} />}
        {result?.isError && (
          <Icon name="error" color="problemsErrorIcon.foreground" label={t('failed')} />
        )}
      </summary>
      <pre>{input}</pre>
      {result?.text && <pre>{result.text}</pre>}
    </details>
  );
}

/** `mcp__desks__finish_ticket` reads "Finish ticket", and `mcp__mail__send` "Mail: send". */
function toolLabel(tool: string): string {
  const words = tool
    .replace(/^mcp__(desks__)?/, '')
    .replace('__', ': ')
    .replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Talk between desks is the point of the page, so unlike other tool calls it is never folded. */
function TalkView({
  desk,
  talk,
  entry: { result },
}: {
  desk: string;
  talk: Talk;
  entry: ToolEntry;
}): VNode {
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
  const { to, question, outcome } = talk;
  return (
    <section class="exchange card stack">
      <strong class="row">
        <Icon name="arrow-swap" color="charts.purple" />
        {t('{0} asked {1}', desk, to)}
      </strong>
      <div class="verbatim">{question}</div>
      {outcome === 'answered' && result && (
        <div class="answer">
          <Markdown text={result.text} />
        </div>
      )}
      {outcome === 'failed' && <p class="banner error verbatim">{result?.text}</p>}
      {outcome === 'pending' && (
        <span class="muted">{t('The answer comes later, as a message.')}</span>
      )}
      {outcome === 'waiting' && (
        <span class="row muted">
          <Icon name="loading~spin" />
          {t('Waiting for {0}', to)}
        </span>
      )}
    </section>
  );
}
