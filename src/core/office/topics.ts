import { EventEmitter } from 'node:events';
import type { Topic } from '../operation';

/** What the office tells its clients. */
export class Topics extends EventEmitter<{ news: [name: string, json: unknown] }> {
  private readonly values = new Map<string, { value: unknown; json: string }>();

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  /** Sets a topic's value. Watchers hear of it if it differs; a new watcher gets the latest. */
  publish<Value>({ name }: Topic<Value>, value: NoInfer<Value>): void {
    const json = JSON.stringify(value);
    if (this.values.get(name)?.json === json) return;
    this.values.set(name, { value, json });
    this.emit('news', name, value);
  }

  /** Tells present watchers of something that happened, and keeps nothing. */
  announce<Value>({ name }: Topic<Value>, value: NoInfer<Value>): void {
    this.emit('news', name, value);
  }

  latest(name: string): unknown {
    return this.values.get(name)?.value;
  }
}
