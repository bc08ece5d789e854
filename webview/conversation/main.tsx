import { t } from '@vscode/l10n';
import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Entry } from '../../src/core/desk/entry';
import type { conversationPage } from '../../src/features/conversation/editor/contract';
import { ExchangeCard } from '../exchanges/exchange-card';
import { Icon } from '../frame/icon';
import { showPage, type PageProps } from '../frame/page';
import { NeedCard } from '../needs/need-card';
import { Composer } from './composer';
import { EntryView } from './entry';
import { Header } from './header';
import './conversation.css';

function Conversation({ state, send }: PageProps<typeof conversationPage>): VNode {
  const { standing, entries, hasEarlier } = state;
  const { status, description, needs, undelivered } = standing;
  const { scroller, content, toEnd } = useStayAtEnd();

  return (
    <div class="conversation">
      <Header standing={standing} onAct={(action) => void send('act', { action })} />
      <div
        class="scroller"
        ref={scroller}
        tabIndex={0}
        role="region"
        aria-label={t('Conversation')}
      >
        <div class="page stack" ref={content}>
          {hasEarlier && (
            <button type="button" class="link" onClick={() => void send('showEarlier', {})}>
              {t('Show earlier messages')}
            </button>
          )}
          {entries.length + undelivered.length === 0 && (
            <div class="empty stack muted">
              <Icon name="comment-discussion" />
              <p class="verbatim">{description?.slice(0, 400)}</p>
            </div>
          )}
          {entries.map((entry) => (
            <EntryView
              key={entry.id}
              entry={entry}
              desk={status.name}
              onOpen={(request, file) => void send(request, { file })}
            />
          ))}
          {undelivered.map((exchange) => (
            <ExchangeCard
              key={exchange.id}
              exchange={exchange}
              onRetry={() => void send('retry', { id: exchange.id })}
            />
          ))}
          {needs.map((need) => (
            <NeedCard key={need.id} need={need} onAnswer={(answer) => send('answer', answer)} />
          ))}
        </div>
      </div>
      <Composer
        standing={standing}
        onSend={async (text) => {
          toEnd();
          return (await send('send', { text })).ok;
        }}
      />
    </div>
  );
}

/** Follows new text, unless the user has scrolled up to read. */
function useStayAtEnd(): {
  scroller: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  toEnd: () => void;
} {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const toEnd = (): void => scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  useLayoutEffect(() => {
    const [outer, inner] = [scroller.current, content.current];
    if (!outer || !inner) return undefined;
    let lastEnd = 0;
    const observer = new ResizeObserver(() => {
      const end = outer.scrollHeight - outer.clientHeight;
      if (outer.scrollTop > Math.min(end, lastEnd) - 40) toEnd();
      lastEnd = end;
    });
    observer.observe(outer);
    observer.observe(inner);
    return () => observer.disconnect();
  }, []);
  return { scroller, content, toEnd };
}

function withEntry(entries: readonly Entry[], entry: Entry): Entry[] {
  const index = entries.findLastIndex(({ id }) => id === entry.id);
  return index < 0 ? [...entries, entry] : entries.with(index, entry);
}

showPage<typeof conversationPage>(Conversation, (state, event) =>
  'entry' in event
    ? { ...state, entries: withEntry(state.entries, event.entry) }
    : { ...state, ...event },
);
