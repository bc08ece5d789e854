import path from 'node:path';
import * as z from 'zod';
import { Store } from '../../base/store';
import { WriteQueue } from '../../base/write-queue';

const schema = z.object({
  items: z
    .array(z.object({ text: z.string(), conversation: z.string().optional(), isTold: z.boolean() }))
    .default([]),
});

const keptItems = 20;

/** What a desk should know, but is not woken for. It goes with its next message or tool call. */
export class News {
  private readonly store: Store<typeof schema>;
  private readonly writes = new WriteQueue();
  private items: z.output<typeof schema>['items'];

  constructor(folder: string) {
    this.store = new Store(path.join(folder, 'news.json'), schema);
    this.items = this.store.read().items;
  }

  /** If the desk next works in another conversation than the one that this concerns, both are told. */
  add(text: string, conversation?: string): void {
    this.save([...this.items, { text, conversation, isTold: false }].slice(-keptItems));
  }

  addOnlyFor(conversation: string, text: string): void {
    this.save([...this.items, { text, conversation, isTold: true }].slice(-keptItems));
  }

  /** What this conversation has yet to hear, which then counts as told. */
  take(conversation: string | undefined): string | undefined {
    const due = this.items.filter((item) => !item.isTold || item.conversation === conversation);
    if (due.length === 0) return undefined;
    this.save(
      this.items
        .filter((item) => item.conversation !== undefined && item.conversation !== conversation)
        .map((item) => ({ ...item, isTold: true })),
    );
    return due.map(({ text }) => `[Desks] ${text}`).join('\n');
  }

  private save(items: News['items']): void {
    this.items = items;
    // With a full disk it is still worth telling.
    this.writes.add(() => this.store.write({ items }), this.store);
  }
}
