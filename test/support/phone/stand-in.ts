import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text as textIn } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import type { Service } from '../../../src/features/phone/channel';
import { writeFiles } from '../folder';

/** A message of the bot's, as the phone shows it now. */
export interface Shown {
  id: string;
  chat: string;
  text: string;
  buttons: { label: string; data: string }[];
}

export interface Writing {
  /** Someone other than the owner. */
  stranger?: boolean;
  inGroup?: boolean;
  isForwarded?: boolean;
  replyTo?: Shown;
  files?: { name: string; bytes: Buffer }[];
}

/** A service on loopback, and the phone of the bot's owner. */
export abstract class StandIn {
  abstract readonly service: Service;
  abstract tokens: string[];
  readonly shown: Shown[] = [];
  /** The calls that broke one of the service's rules. */
  readonly faults: string[] = [];
  /** How many of the next messages get "too many requests". */
  limited = 0;

  protected readonly server = createServer((request, response) => {
    if (this.isDown) request.socket.destroy();
    else
      textIn(request)
        .then((body) => this.serve(request, body, response))
        .catch(() => response.destroy());
  });
  protected isDown = false;
  private limitedUntil = 0;

  get address() {
    return `http://127.0.0.1:${this.port}`;
  }

  private get port() {
    return (this.server.address() as AddressInfo).port;
  }

  /** Listens, and names itself in the private state at `desksHome`. */
  async start(desksHome: string) {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const name = 'phone-stand-ins.json';
    const file = path.join(desksHome, name);
    const others = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
    writeFiles(desksHome, { [name]: JSON.stringify({ ...others, [this.service]: this.port }) });
    return this;
  }

  /** The owner, or someone else, writes to the bot. */
  abstract write(text: string, how?: Writing): void;
  abstract pressData(message: Shown, data: string, how?: Pick<Writing, 'stranger'>): void;
  /** Whether the bot has confirmed all that it was sent. */
  abstract get isDelivered(): boolean;
  /** The bot's confirmations are lost, so that the next thing is delivered twice. */
  abstract loseNextConfirmation(): void;
  abstract revoke(): void;

  press(message: Shown, label: string, how?: Pick<Writing, 'stranger'>) {
    const button = message.buttons.find((each) => each.label.includes(label));
    if (!button) throw new Error(`No button "${label}" on ${JSON.stringify(message)}`);
    this.pressData(message, button.data, how);
  }

  saying(words: string) {
    return this.shown.filter(({ text }) => text.includes(words));
  }

  /** A copy of the latest message with these words, once there is one. */
  async next(words: string, timeoutMs = 60_000): Promise<Shown> {
    for (const end = Date.now() + timeoutMs; Date.now() < end; await delay(20)) {
      const found = this.saying(words).at(-1);
      if (found) return { ...found };
    }
    throw new Error(`The phone has no "${words}" in ${JSON.stringify([this.shown, this.faults])}`);
  }

  /** The network between the office and the service goes, or comes back. */
  setDown(isDown: boolean) {
    this.isDown = isDown;
    if (isDown) this.dropConnections();
  }

  [Symbol.dispose]() {
    this.setDown(true);
    this.server.close();
  }

  protected dropConnections() {
    this.server.closeAllConnections();
  }

  /** Whether to refuse this message for one second. Coming back sooner is a fault. */
  protected isLimited() {
    if (Date.now() < this.limitedUntil) this.faults.push('It did not wait as it was told.');
    if (this.limited === 0) return false;
    this.limited--;
    this.limitedUntil = Date.now() + 950;
    return true;
  }

  protected abstract serve(
    request: IncomingMessage,
    body: string,
    response: ServerResponse,
  ): void | Promise<void>;
}

export function respond(response: ServerResponse, status: number, body: object, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(body));
}
