import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { conversationPage } from '../../src/features/conversation/editor/contract';
import { timelineOf, type Item } from '../../src/features/conversation/timeline';
import { ExchangeCard } from '../exchanges/exchange-card';
import { Icon } from '../frame/icon';
import { showPage, useFocus, type PageProps } from '../frame/page';
import { NeedCard } from '../needs/need-card';
import { Composer } from './composer';
import { Header } from './header';
import { ItemView } from './item';
import { useScrolling } from './scrolling';
import './conversation.css';

function Conversation({ state, send }: PageProps<typeof conversationPage>): VNode {
  const { overview, entries, exchanges, changes, hasEarlier, hasLater, focus } = state;
  const { status, description, needs, queued, waitingDesks } = overview;
  const items = useMemo(
    () => timelineOf(status.name, entries, exchanges, changes),
    [status.name, entries, exchanges, changes],
  );
  const { scroller, content, toEnd } = useScrolling(state);
  const found = focus && items.find((item) => holds(item, focus.id));
  useFocus(focus && found && { id: found.key, at: focus.at }, 'center');
  const lastStep = entries.findLast(({ kind }) => kind !== 'notice');
  const pastUntil = Math.max(overview.dismissedAt, lastStep?.at ?? 0);

  return (
    <div class="conversation" data-base={overview.workingFolder}>
      <Header overview={overview} send={send} />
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
          {items.length + queued.length === 0 && (
            <div class="empty stack muted">
              <Icon name="comment-discussion" />
              <p class="verbatim">{description?.slice(0, 400)}</p>
            </div>
          )}
          {items.map((item) => (
            <ItemView
              key={item.key}
              item={item}
              desk={status.name}
              waitingDesks={waitingDesks}
              isFound={item === found}
              isPast={'at' in item && (hasLater || item.at < pastUntil)}
              send={send}
            />
          ))}
          {hasLater && (
            <button type="button" class="link" onClick={() => void send('showLater', {})}>
              {t('Show later messages')}
            </button>
          )}
          {queued.map((exchange) => (
            <ExchangeCard
              key={exchange.id}
              exchange={exchange}
              onWithdraw={() => void send('withdraw', { id: exchange.id })}
            />
          ))}
          {needs.map((need) => (
            <NeedCard key={need.id} need={need} onAnswer={(answer) => send('answer', answer)} />
          ))}
        </div>
      </div>
      <Composer
        overview={overview}
        send={send}
        onSend={async (text, now) => {
          toEnd();
          const { ok } = await send('send', { text, now });
          // From far back, the latest messages have had to be loaded.
          if (hasLater) toEnd();
          return ok;
        }}
      />
    </div>
  );
}

function holds(item: Item, entryId: string): boolean {
  return item.kind === 'upkeep'
    ? item.entries.some(({ id }) => id === entryId)
    : item.key === entryId;
}

/** `changed` takes the place of its earlier self, or else comes last. */
function withChanged<Each extends { id: string }>(all: Each[], changed: Each): Each[] {
  const index = all.findLastIndex(({ id }) => id === changed.id);
  return index < 0 ? [...all, changed] : all.with(index, changed);
}

showPage<typeof conversationPage>('conversation', Conversation, (state, event) => {
  if (state.hasLater) return 'overview' in event ? { ...state, overview: event.overview } : state;
  if ('entry' in event) return { ...state, entries: withChanged(state.entries, event.entry) };
  const exchanges = event.exchanges.reduce(withChanged, state.exchanges);
  return { ...state, overview: event.overview, exchanges };
});
