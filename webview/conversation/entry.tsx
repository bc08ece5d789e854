import { t } from '@vscode/l10n';
import { Component, Fragment, type VNode } from 'preact';
import type { Entry } from '../../src/core/desk/entry';
import { Fold } from '../frame/fold';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';
import { withoutFolder } from '../frame/page';
import { toolLabel } from '../frame/tool-label';
import { Message, type OnOpen } from './message';
import { fieldsOf, leftUnfinished, type ToolEntry } from './tool-entry';

interface EntryProps {
  entry: Entry;
  onOpen: OnOpen;
}

/** While text streams, only its own entry is drawn again. */
export class EntryView extends Component<EntryProps> {
  override shouldComponentUpdate({ entry }: EntryProps): boolean {
    return entry !== this.props.entry;
  }

  render(): VNode {
    const { entry, onOpen } = this.props;
    switch (entry.kind) {
      case 'message':
        return <Message entry={entry} onOpen={onOpen} />;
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
      case 'tool':
        return <ToolCall entry={entry} />;
    }
  }
}

function ToolCall({ entry }: { entry: ToolEntry }): VNode {
  const { tool, summary, input, result, bySubagent } = entry;
  const heading = (
    <>
      <strong title={tool}>{toolLabel(tool)}</strong>
      <span class="ellipsis">{withoutFolder(summary)}</span>
      {bySubagent && <span class="tag">{t('subagent')}</span>}
      {!result && <Icon name="loading~spin" label={t('Under way')} />}
      {leftUnfinished(entry) && (
        <>
          <Icon name="warning" color="problemsWarningIcon.foreground" />
          <span>{t('Not done: its check did not pass')}</span>
        </>
      )}
      {result?.isError && (
        <Icon name="error" color="problemsErrorIcon.foreground" label={t('failed')} />
      )}
    </>
  );
  return (
    <Fold class="tool quiet" summary={heading}>
      <ToolInput input={input} />
      {result?.text && <pre>{result.text}</pre>}
    </Fold>
  );
}

function ToolInput({ input }: { input: string }): VNode {
  const fields = fieldsOf(input);
  if (!fields) return <pre>{input}</pre>;
  return (
    <dl class="facts">
      {Object.entries(fields).map(([name, value]) => (
        <Fragment key={name}>
          <dt class="muted">{name}</dt>
          <dd class="verbatim">{typeof value === 'string' ? value : JSON.stringify(value)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
