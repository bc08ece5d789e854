import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Context, Hit } from '../../src/features/archive/hits';
import type { Passage } from '../../src/agents/claude/passages';
import type { archivePage } from '../../src/features/archive/editor/contract';
import { senderLabel } from '../../src/features/exchanges/editor/look';
import { dateAndTime } from '../frame/format';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';
import { plainText } from '../frame/markdown-html';
import type { Send } from '../frame/page';
import { Button, IconButton } from '../frame/toolkit';
import type { Choices } from './filters';

const firstAround = 3;
const maxAround = 500;

interface HitProps {
  hit: Hit;
  choices: Choices;
  /** The desks that have a conversation to open. */
  desks: readonly string[];
  send: Send<typeof archivePage>;
}

/** One result. A click unfolds the conversation around it. */
export function HitRow({ hit, choices: { text, everywhere }, desks, send }: HitProps): VNode {
  const [shown, setShown] = useState<{ id: string; around: number; context: Context }>();
  const show = (id: string, around: number): void =>
    void send('read', { id, around, everywhere }).then((reply) => {
      if (reply.ok) setShown({ id, around, context: reply.value });
    });
  const words = patternOf(text);
  const { desk = '' } = hit;
  const canOpen = desks.includes(desk) && hit.folder === undefined;

  return (
    <li>
      <button
        type="button"
        class="hit"
        aria-expanded={shown !== undefined}
        onClick={() => (shown ? setShown(undefined) : show(hit.id, firstAround))}
      >
        <Icon name={shown ? 'chevron-down' : 'chevron-right'} />
        <span class="grow">
          <span class="row wrap heading">
            <strong>
              {[hit.desk ?? t('Your session'), hit.subagent].filter(Boolean).join(' › ')}
            </strong>
            <span class="muted grow ellipsis">
              {[roleLabel(hit), !hit.desk && hit.title, hit.folder].filter(Boolean).join(' · ')}
            </span>
            <Time at={hit.at} />
          </span>
          {!shown && (
            <span class="excerpt">
              {marked(hit.role === 'assistant' ? plainText(hit.excerpt) : hit.excerpt, words)}
            </span>
          )}
        </span>
      </button>
      {shown && (
        <div class="stack context">
          {canOpen && (
            <div>
              <button
                type="button"
                class="link"
                onClick={() => void send('open', { desk, at: Date.parse(hit.at) })}
              >
                {t('Open Conversation')}
              </button>
            </div>
          )}
          {shown.context.passages.map((passage) => (
            <article key={passage.id} class={passage.id === hit.id ? 'passage found' : 'passage'}>
              <div class="row">
                <span class="muted grow">{roleLabel(passage)}</span>
                <Time at={passage.at} />
                {passage.isCut && passage.id !== shown.id ? (
                  <IconButton
                    worded
                    icon="unfold"
                    label={t('Show all of it')}
                    onClick={() => show(passage.id, shown.around)}
                  />
                ) : (
                  <IconButton
                    icon="copy"
                    label={t('Copy the exact words')}
                    onClick={() => void send('copy', { text: passage.text })}
                  />
                )}
              </div>
              {passage.role === 'assistant' ? (
                <Markdown text={passage.isCut ? `${passage.text}…` : passage.text} marked={words} />
              ) : (
                <div class={`verbatim ${passage.role}`}>
                  {marked(passage.text, words)}
                  {passage.isCut && '…'}
                </div>
              )}
            </article>
          ))}
          {(shown.context.hasEarlier || shown.context.hasLater) && shown.around < maxAround && (
            <div>
              <Button
                secondary
                onClick={() => show(shown.id, Math.min(shown.around * 4, maxAround))}
              >
                {t('Show More of This Conversation')}
              </Button>
            </div>
          )}
        </div>
      )}
    </li>
  );
}

function Time({ at }: { at: string }): VNode {
  return <time class="muted">{dateAndTime(at)}</time>;
}

function roleLabel({ role, from }: Pick<Passage, 'role' | 'from'>): string {
  return {
    user: from === undefined ? t('Message') : t('From: {0}', senderLabel(from)),
    assistant: t('Reply'),
    tool: t('Tool use'),
    other: t('Note by Claude Code'),
  }[role];
}

function patternOf(query: string): RegExp | undefined {
  const words = (query.normalize().match(/[^\s"“”]+/g) ?? []).sort((a, b) => b.length - a.length);
  const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  return words.length === 0 ? undefined : new RegExp(`(${pattern})`, 'iu');
}

function marked(text: string, words: RegExp | undefined): (VNode | string)[] {
  if (!words) return [text];
  return text
    .split(words)
    .map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
