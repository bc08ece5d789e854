import type { VNode } from 'preact';
import type { Entry } from '../../src/core/desk/entry';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';
import { Message } from './message';
import type { Send } from './send';
import { QuestionsCard } from './talk-card';
import { ToolCall } from './tool-call';
import { questionsIn } from './tool-entry';

export function EntryView({ entry, send }: { entry: Entry; send: Send }): VNode {
  switch (entry.kind) {
    case 'message':
      return <Message entry={entry} send={send} />;
    case 'text':
      return <Markdown text={entry.text} />;
    case 'notice':
      return (
        <p class="happening row muted">
          <Icon name="info" />
          {entry.text}
        </p>
      );
    case 'tool': {
      // Until it is answered, a question is among the needs.
      const questions = entry.result ? questionsIn(entry) : [];
      if (questions.length === 0) return <ToolCall entry={entry} />;
      return <QuestionsCard questions={questions} entry={entry} />;
    }
  }
}
