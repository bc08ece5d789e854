import { EventEmitter, workspace, type Disposable } from 'vscode';
import type * as z from 'zod';
import { isOlder } from '../base/versions';
import type { OfficeClient } from '../core/office/client/client';
import { openOffice } from '../core/office/client/connect';
import { followOffice } from '../core/office/client/follow';
import { user, type Operation, type Topic } from '../core/operation';
import { trustStore } from '../core/team/trust';
import { refuseInRestrictedMode } from './failures';
import { Disposables } from './disposables';
import { agentVariables } from './environment';
import { chooseTrust } from './trust';

interface Feed {
  topic: Topic<unknown>;
  latest?: unknown;
  changed: EventEmitter<unknown>;
}

/** A folder's connection to its office, across the office's starts and stops. */
export class OfficeLink extends Disposables {
  private client?: OfficeClient;
  private choosingTrust?: Promise<unknown>;
  private opening?: Promise<OfficeClient>;
  private readonly feeds = new Map<string, Feed>();
  private readonly changed = this.keep(new EventEmitter<void>());
  /** An office has been reached, or has gone. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly folder: string) {
    super();
    const follow = (): void => void this.keep(followOffice(folder, (client) => this.adopt(client)));
    if (workspace.isTrusted) follow();
    else this.keep(workspace.onDidGrantWorkspaceTrust(follow));
    this.keep({ dispose: () => this.client?.close() });
  }

  get isRunning(): boolean {
    return this.client !== undefined;
  }

  /** Hears a topic from whichever office runs, and `undefined` when the office has gone. */
  watch<Value>(topic: Topic<Value>, listener: (value: Value | undefined) => void): Disposable {
    return this.feedOf(topic).changed.event((value) => listener(value as Value | undefined));
  }

  /** The last value of a topic. It is heard from the first `watch` or `latest` on. */
  latest<Value>(topic: Topic<Value>): Value | undefined {
    return this.feedOf(topic).latest as Value | undefined;
  }

  /** Starts the office if need be, after the first-run choice. An older office makes way if it can. */
  async call<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output> {
    refuseInRestrictedMode();
    // The CLI starts an office without asking, so one that runs says nothing of the choice.
    if (!trustStore(this.folder).read().decided) {
      await (this.choosingTrust ??= chooseTrust(this.folder).finally(
        () => (this.choosingTrust = undefined),
      ));
    }
    return this.callWithoutAsking(operation, input);
  }

  /** As `call`, for what sets no desk to work, and so needs no choice of trust. */
  async callWithoutAsking<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output> {
    refuseInRestrictedMode();
    const client = await (this.opening ??= this.open().finally(() => (this.opening = undefined)));
    return client.call(operation, input);
  }

  /** Gives `undefined`, and starts nothing, if no office runs. */
  async callIfRunning<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output | undefined> {
    return this.client?.call(operation, input);
  }

  private async open(): Promise<OfficeClient> {
    if (this.client && !isOlder(this.client.info.version, DESKS_VERSION)) return this.client;
    const opened = await openOffice(this.folder, user, agentVariables());
    const client = this.adopt(opened);
    if (client !== opened || this.ended) opened.close();
    return client;
  }

  /** An office that this window starts is also found by following. The first connection is kept. */
  private adopt(client: OfficeClient): OfficeClient {
    if (this.client?.info.pid === client.info.pid) return this.client;
    this.drop();
    this.client = client;
    for (const feed of this.feeds.values()) this.subscribe(feed);
    void client.closed.then(() => {
      if (this.client === client) this.drop();
    });
    this.changed.fire();
    return client;
  }

  private drop(): void {
    if (!this.client) return;
    this.client = undefined;
    const feeds = [...this.feeds.values()];
    for (const feed of feeds) feed.latest = undefined;
    for (const feed of feeds) feed.changed.fire(undefined);
    this.changed.fire();
  }

  private subscribe(feed: Feed): void {
    this.client?.watch(feed.topic, (value) => {
      feed.latest = value;
      feed.changed.fire(value);
    });
  }

  private feedOf(topic: Topic<unknown>): Feed {
    const known = this.feeds.get(topic.name);
    if (known) return known;
    const feed = { topic, changed: this.keep(new EventEmitter<unknown>()) };
    this.feeds.set(topic.name, feed);
    this.subscribe(feed);
    return feed;
  }
}
