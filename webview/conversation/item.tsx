import { t } from '@vscode/l10n';
import { Component, type VNode } from 'preact';
import type { Item } from '../../src/features/conversation/timeline';
import { ChangeCard } from '../changes/change-card';
import { ExchangeCard } from '../exchanges/exchange-card';
import { Failure } from '../exchanges/failure';
import { Fold } from '../frame/fold';
import { EntryView } from './entry';
import type { Send } from './send';
import { AskCard, ReplyCard } from './talk-card';

interface ItemProps {
  item: Item;
  desk: string;
  /** The desks that wait for the user. */
  waitingDesks: readonly string[];
  /** Whether it is a failure that the user has dismissed or gone on from. */
  isPast: boolean;
  /** Whether the page was opened to show it. */
  isFound: boolean;
  send: Send;
}

/** While text streams, only its own item is drawn again. */
export class ItemView extends Component<ItemProps> {
  override shouldComponentUpdate(next: ItemProps): boolean {
    const [before, after] = [partsOf(this.props), partsOf(next)];
    return before.length !== after.length || before.some((part, index) => part !== after[index]);
  }

  render(): VNode {
    const { item, isFound } = this.props;
    return (
      <div class={isFound ? 'item found' : 'item'} data-id={item.key} tabIndex={-1}>
        {viewOf(this.props)}
      </div>
    );
  }
}

function partsOf({ item, waitingDesks, isPast, isFound }: ItemProps): unknown[] {
  return [
    ...Object.values<unknown>(item).flat(),
    isPast,
    isFound,
    ...(item.kind === 'ask' ? waitingDesks : []),
  ];
}

function viewOf({ item, desk, waitingDesks, isPast, send }: ItemProps): VNode {
  const onDismiss = isPast ? undefined : () => void send('dismiss', {});
  const onRetry = (id: string): void => void send('retry', { id });
  switch (item.kind) {
    case 'entry':
      return <EntryView entry={item.entry} send={send} />;
    case 'ask':
      return <AskCard {...item} desk={desk} waitingDesks={waitingDesks} send={send} />;
    case 'reply':
      return <ReplyCard {...item} />;
    case 'change':
      return <ChangeCard {...item} send={send} />;
    case 'unread':
      return <ExchangeCard exchange={item.exchange} {...{ isPast, onRetry, onDismiss }} />;
    case 'failure':
      return <Failure {...item} {...{ isPast, onRetry, onDismiss }} />;
    case 'upkeep':
      return (
        <Fold class="upkeep quiet" summary={t('Handoff upkeep')}>
          <div class="stack">
            {item.entries.map((entry) => (
              <EntryView key={entry.id} entry={entry} send={send} />
            ))}
          </div>
        </Fold>
      );
  }
}
