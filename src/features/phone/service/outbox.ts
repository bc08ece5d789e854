import path from 'node:path';
import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import { gist } from '../../../base/excerpt';
import type { Office } from '../../../core/office/office';
import { maskFor } from '../../secrets';
import { isRefused, type Channel } from '../channel';
import { maxLength, pagesOf, textOf, type Outgoing, type Part } from '../message';
import { trafficStore, type Queued, type Traffic } from '../traffic';

const keptSent = 500;
const quotedLength = 200;

/** Where messages go. With several folders on the bot, each begins with its folder's name. */
export interface Chat {
  channel: Channel;
  id: string;
  isShared: boolean;
}

/** All that goes to the phone. It is stored until the service has taken it. */
export class Outbox {
  readonly traffic: Traffic;
  private readonly store: ReturnType<typeof trafficStore>;
  private saved: string;

  constructor(private readonly office: Office) {
    this.store = trafficStore(office.folder);
    this.traffic = this.store.read();
    this.saved = JSON.stringify(this.traffic);
  }

  save(): void {
    const text = JSON.stringify(this.traffic);
    if (text !== this.saved) this.store.write(this.traffic);
    this.saved = text;
  }

  /** For callers that must not fail. If the disk refuses, the next `save` tries again and says so. */
  saveIfAble(): void {
    try {
      this.save();
    } catch (error) {
      console.error(error);
    }
  }

  /** Queues text of any length, masked. Its last page gets the buttons. `save` stores it. */
  add(said: string | Part[], { desk, buttons }: Pick<Queued, 'desk' | 'buttons'> = {}): void {
    const mask = maskFor(this.office.team);
    const pages = pagesOf(mask(typeof said === 'string' ? [{ text: said }] : said));
    for (const parts of pages) {
      this.traffic.outbox.push({ parts, desk, ...(parts === pages.at(-1) && { buttons }) });
    }
  }

  /** Sends the first of the queue, along with what follows it and fits. Tells if there was any. */
  async sendNext(chat: Chat): Promise<boolean> {
    const [first, ...rest] = this.traffic.outbox;
    if (!first) return false;
    const isPlain = ({ buttons, replaces }: Queued): boolean => !buttons && !replaces;
    let [{ parts }, count] = [first, 1];
    for (const next of isPlain(first) ? rest : []) {
      const longer = [...parts, ...next.parts];
      if (!isPlain(next) || next.desk !== first.desk || textOf(longer).length > maxLength) break;
      [parts, count] = [longer, count + 1];
    }
    if (first.replaces) await this.edit(chat, first.replaces, first);
    else await this.send(chat, { ...first, parts }, first.desk);
    this.traffic.outbox.splice(0, count);
    this.save();
    return true;
  }

  /** Gives its id. A message that the service will never take is told in the editor instead. */
  async send(chat: Chat, message: Outgoing, desk?: string): Promise<string | undefined> {
    try {
      const id = await chat.channel.send(chat.id, this.signed(chat, message));
      const start = gist(textOf(message.parts), quotedLength);
      this.traffic.sent = [...this.traffic.sent, { id, desk, start }].slice(-keptSent);
      return id;
    } catch (error) {
      if (!isRefused(error)) throw error;
      const title = t('A message could not be sent to the phone.');
      this.office.needs.tell({ desk: '', title, action: messageOf(error) });
      return undefined;
    }
  }

  /** Gives `false` where it cannot be edited, as after the user has deleted it. */
  async edit(chat: Chat, id: string, message: Outgoing): Promise<boolean> {
    try {
      await chat.channel.edit(chat.id, id, this.signed(chat, message));
      return true;
    } catch (error) {
      if (isRefused(error)) return false;
      throw error;
    }
  }

  private signed({ isShared }: Chat, { parts, buttons }: Outgoing): Outgoing {
    const name = { text: `[${teamName(this.office.folder)}]` };
    return { parts: isShared ? [name, ...parts] : parts, buttons };
  }
}

export function teamName(folder: string): string {
  return gist(path.basename(folder), 60);
}
