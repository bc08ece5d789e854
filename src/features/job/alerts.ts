import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../base/errors';
import { maskFor } from '../secrets';
import { messageFor, post, webhookStore } from './webhook';

/** Slack takes one message a second, so what comes together is sent together. */
const gatherMs = 1000;
const retryMs = [5_000, 30_000];

/** Sends lines to the folder's webhook, if it has one. It never throws, and never holds work up. */
export class Alerts {
  isSending = false;
  private readonly lines: string[] = [];

  constructor(
    private readonly folder: string,
    /** Hears how each delivery ended: with why it failed, or with nothing. */
    private readonly onEnd: (failure?: string) => void,
  ) {}

  send(line: string): void {
    this.lines.push(line);
    if (!this.isSending) void this.drain();
  }

  private async drain(): Promise<void> {
    this.isSending = true;
    do {
      await this.deliver().then(
        () => this.onEnd(),
        (error: unknown) => this.onEnd(messageOf(error)),
      );
    } while (this.lines.length > 0);
    this.isSending = false;
  }

  private async deliver(): Promise<void> {
    await delay(gatherMs);
    const message = messageFor(this.folder, maskFor(this.folder)(this.lines.splice(0)));
    for (let attempt = 0; ; attempt++) {
      try {
        const { url } = webhookStore(this.folder).read();
        if (url) await post(url, message);
        return;
      } catch (error) {
        if (attempt === retryMs.length) throw error;
        await delay(retryMs[attempt]);
      }
    }
  }
}
