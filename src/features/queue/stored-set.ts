import { hash } from 'node:crypto';
import path from 'node:path';
import * as z from 'zod';
import { Store } from '../../base/store';

const schema = z.object({ keys: z.array(z.string()).default([]) });
const kept = 5000;

/** A set of texts in private state that one process owns. It keeps their hashes, and the newest. */
export class StoredSet {
  private readonly store: Store<typeof schema>;
  private readonly keys: Set<string>;

  constructor(state: string, name: string) {
    this.store = new Store(path.join(state, `${name}.json`), schema);
    this.keys = new Set(this.store.read().keys);
  }

  has(text: string): boolean {
    return this.keys.has(hashOf(text));
  }

  add(...texts: string[]): void {
    const { size } = this.keys;
    for (const text of texts) this.keys.add(hashOf(text));
    if (this.keys.size > size) this.save();
  }

  forget(texts: readonly string[]): void {
    for (const text of texts) this.keys.delete(hashOf(text));
    this.save();
  }

  private save(): void {
    this.store.write({ keys: [...this.keys].slice(-kept) });
  }
}

function hashOf(text: string): string {
  return hash('sha256', text, 'base64url');
}
