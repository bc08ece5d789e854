import { setTimeout as delay } from 'node:timers/promises';
import { tryLock } from '../../../base/lock';
import type { Office } from '../../../core/office/office';
import { liveBoardOf } from '../../queue';
import { botStore, foldersOn } from '../bot';
import type { Channel, ChannelError } from '../channel';
import { openChannel } from '../channels/open';
import { Attempts } from './attempts';
import { Cards } from './cards';
import { Inbox } from './inbox';
import { receive, type Receiver } from './listener';
import { News } from './news';
import { Outbox } from './outbox';

/** What comes within one beat goes together. Both services take about a message a second. */
const beatMs = 1000;
/** A message that is cut off on its way would be sent again by the next office. */
const lastSendMs = 3000;
/** How often to look whether the office that listens has gone. */
const takeOverMs = 4000;

/** A folder's connection to its bot, for as long as the office runs. */
export class Line {
  private readonly receiver: Receiver;
  private readonly outbox: Outbox;
  private readonly cards: Cards;
  private readonly news: News;
  private readonly inbox: Inbox;
  private readonly timer = setInterval(() => this.beat(), beatMs);
  private readonly unfollow: () => void;
  private opened?: { tokens: string; channel: Promise<Channel>; ending: AbortController };
  private lock?: { release(): void };
  private isClosed = false;

  private readonly listening: Attempts = new Attempts(() => this.listen());
  private readonly sending: Attempts = new Attempts(() => this.sendAll());
  private readonly acting = new Attempts(() => this.thenAnswer(this.inbox.actAtOnce()));
  private readonly fetching = new Attempts(() => this.thenAnswer(this.fetch()));
  private readonly telling = new Attempts(() => this.tell());

  constructor(
    private readonly office: Office,
    key: string,
    private readonly onBeat: () => void,
  ) {
    const { folder, needs, roster, exchanges } = office;
    this.receiver = { folder, key, store: botStore(folder, key) };
    this.outbox = new Outbox(office);
    const cards = (this.cards = new Cards(office, this.outbox));
    const news = (this.news = new News(office, this.outbox));
    this.inbox = new Inbox(office, this.receiver, this.outbox, cards);

    const board = liveBoardOf(office).on('tickets', news.touch).on('other', news.touch);
    needs.on('change', cards.touch);
    roster.on('finished', news.onFinished);
    exchanges.on('change', news.onExchange);
    this.unfollow = () => {
      board.off('tickets', news.touch).off('other', news.touch);
      needs.off('change', cards.touch);
      roster.off('finished', news.onFinished);
      exchanges.off('change', news.onExchange);
    };
  }

  /** Why messages do not get through, with what the user must mend first. */
  get trouble(): ChannelError | undefined {
    const troubles = this.attempts.flatMap(({ trouble }) => trouble ?? []);
    return troubles.find(({ kind }) => kind !== 'passing') ?? troubles[0];
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    this.unfollow();
    await Promise.race([this.sending.running, delay(lastSendMs, undefined, { ref: false })]);
    this.opened?.ending.abort();
    await Promise.all(this.attempts.flatMap(({ running }) => running ?? []));
    this.lock?.release();
    this.outbox.saveIfAble();
  }

  private get attempts(): Attempts[] {
    return [this.listening, this.sending, this.acting, this.fetching, this.telling];
  }

  /** Needs vanish while an office closes, and the phone must not take that for their end. */
  private get isOver(): boolean {
    return this.isClosed || this.office.lifetime.isClosing;
  }

  private beat(): void {
    if (this.isOver) return;
    for (const attempts of [this.telling, this.listening, this.acting, this.fetching]) {
      attempts.start();
    }
    this.onBeat();
  }

  /** Another folder may have been given new tokens for the same bot. */
  private channel(): Promise<Channel> {
    const { service, tokens } = this.receiver.store.read();
    if (this.opened?.tokens !== tokens.join()) {
      this.opened?.ending.abort();
      const ending = new AbortController();
      const channel = openChannel(service, tokens, ending.signal);
      this.opened = { tokens: tokens.join(), channel, ending };
    }
    return this.opened.channel;
  }

  /** A service hands each message to only one listener, so one office at a time is it. */
  private async listen(): Promise<void> {
    const { store } = this.receiver;
    const attempt = this.lock ?? tryLock(`listener:${store.file}`);
    if ('holder' in attempt) {
      this.listening.pause(takeOverMs);
      return;
    }
    this.lock = attempt;
    const { person, heardUntil: since } = store.read();
    const channel = await this.channel();
    await channel.listen({
      missed: person && { chat: person.chat, since },
      onOpen: () => this.listening.succeeded(),
      hear: async (incoming) => {
        const counts = await receive(this.receiver, incoming);
        if (counts && !this.isOver) for (const each of [this.acting, this.fetching]) each.start();
        return counts;
      },
    });
  }

  private async fetch(): Promise<void> {
    if (this.lock) await this.inbox.askWhichTeam();
    await this.inbox.fetchFiles(await this.channel());
  }

  private async thenAnswer(work: Promise<void>): Promise<void> {
    await work;
    this.sending.start();
  }

  private async tell(): Promise<void> {
    if (this.receiver.store.read().person) await this.news.review();
  }

  private async sendAll(): Promise<void> {
    const bot = this.receiver.store.read();
    if (!bot.person) return;
    const isShared = foldersOn(bot, this.receiver.key).length > 1;
    const chat = { channel: await this.channel(), id: bot.person.chat, isShared };
    while (!this.isOver) {
      this.cards.review();
      if (!(await this.outbox.sendNext(chat)) && !(await this.cards.sendNext(chat))) return;
      this.sending.succeeded();
    }
  }
}
