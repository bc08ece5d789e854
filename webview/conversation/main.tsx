import { t } from '@vscode/l10n';
import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Exchange } from '../../src/core/exchange/exchange';
import type { conversationPage } from '../../src/features/conversation/editor/contract';
import { timelineOf, type Item } from '../../src/features/conversation/timeline';
import { ChangeCard } from '../changes/change-card';
import { ExchangeCard } from '../exchanges/exchange-card';
import { Icon } from '../frame/icon';
import { showPage, type PageProps } from '../frame/page';
import { NeedCard } from '../needs/need-card';
import { Composer } from './composer';
import { EntryView } from './entry';
import { Header } from './header';
import { AskCard, ReplyCard } from './talk-card';
import './conversation.css';

function Conversation({ state, send }: PageProps<typeof conversationPage>): VNode {
  const { overview, entries, exchanges, hasEarlier } = state;
  const { status, description, needs, undelivered } = overview;
  const { scroller, content, toEnd } = useStayAtEnd();
  const items = timelineOf(status.name, entries, exchanges, state.changes).filter(
    ({ key }) => !undelivered.some(({ id }) => id === key),
  );

  const messageCard = (exchange: Exchange): VNode => (
    <ExchangeCard
      key={exchange.id}
      exchange={exchange}
      onRetry={() => void send('retry', { id: exchange.id })}
      onWithdraw={() => void send('withdraw', { id: exchange.id })}
    />
  );
  const viewOf = (item: Item): VNode => {
    switch (item.kind) {
      case 'entry':
        return (
          <EntryView
            key={item.key}
            entry={item.entry}
            onOpen={(request, file) => void send(request, { file })}
          />
        );
      case 'ask':
        return <AskCard {...item} desk={status.name} />;
      case 'reply':
        return <ReplyCard {...item} />;
      case 'change':
        return <ChangeCard {...item} onAct={(action) => void send('actOnChange', action)} />;
      case 'unread':
        return messageCard(item.exchange);
    }
  };

  return (
    <div class="conversation">
      <Header overview={overview} onAct={(action) => void send('act', { action })} />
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
          {items.length + undelivered.length === 0 && (
            <div class="empty stack muted">
              <Icon name="comment-discussion" />
              <p class="verbatim">{description?.slice(0, 400)}</p>
            </div>
          )}
          {items.map(viewOf)}
          {undelivered.map(messageCard)}
          {needs.map((need) => (
            <NeedCard key={need.id} need={need} onAnswer={(answer) => send('answer', answer)} />
          ))}
        </div>
      </div>
      <Composer
        send={send}
        overview={overview}
        onSend={async (text, now) => {
          toEnd();
          return (await send('send', { text, now })).ok;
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

/** `changed` takes the place of its earlier self, or else comes last. */
function withChanged<Each extends { id: string }>(all: Each[], changed: Each): Each[] {
  const index = all.findLastIndex(({ id }) => id === changed.id);
  return index < 0 ? [...all, changed] : all.with(index, changed);
}

showPage<typeof conversationPage>(Conversation, (state, event) => {
  if ('entry' in event) return { ...state, entries: withChanged(state.entries, event.entry) };
  const exchanges = event.exchanges.reduce(withChanged, state.exchanges);
  return { ...state, overview: event.overview, exchanges };
});
