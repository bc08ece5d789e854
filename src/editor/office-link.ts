import { EventEmitter, l10n, type Disposable } from 'vscode';
import type * as z from 'zod';
import { Refusal } from '../files/errors';
import type { Operation, Topic } from '../operations/operation';
import { refuseInRestrictedMode } from './failures';
import { Lifetime } from './lifetime';

interface OfficeClient {
  call<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output>;
}

interface Feed {
  latest?: unknown;
  changed: EventEmitter<unknown>;
}

/** A folder's connection to its office, across the office's starts and stops. */
export class OfficeLink extends Lifetime {
  private client?: OfficeClient;
  private readonly feeds = new Map<string, Feed>();

  constructor(private readonly folder: string) {
    super();
  }

  get isRunning(): boolean {
    return this.client !== undefined;
  }

  /** Hears a topic from whichever office runs, and `undefined` when the office has gone. */
  watch<Value>(topic: Topic<Value>, listener: (value: Value | undefined) => void): Disposable {
    return this.feedOf(topic).changed.event((value) => listener(value as Value | undefined));
  }

  /** The last value of a topic that is being watched. */
  latest<Value>(topic: Topic<Value>): Value | undefined {
    return this.feedOf(topic).latest as Value | undefined;
  }

  async call<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output> {
    refuseInRestrictedMode();
    if (!this.client) throw new Refusal(l10n.t('No office runs in {0}.', this.folder));
    return this.client.call(operation, input);
  }

  /** Gives `undefined`, and starts nothing, if no office runs. */
  async callIfRunning<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output | undefined> {
    return this.client?.call(operation, input);
  }

  private feedOf(topic: Topic<unknown>): Feed {
    const feed = this.feeds.get(topic.name) ?? { changed: this.keep(new EventEmitter<unknown>()) };
    this.feeds.set(topic.name, feed);
    return feed;
  }
}
