import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { messageOf, Refusal } from '../../base/errors';
import { LostConversation, type Session } from '../agent/agent';
import type { AgentEvent } from '../agent/events';
import { Conversations } from './conversations';
import type { Entry } from './entry';
import { History } from './history';
import { Inbox } from './inbox';
import { News } from './news';
import { Shift } from './shift';
import { stateOf, type Hindrance } from './state';
import type { DeskStatus } from './status';
import type { Mail, Message, Outcome, Work } from './work';

/** What a desk needs from around it. */
export interface Surroundings {
  /** Starts its process. `work` is what it is woken for. */
  launch(start: { resume?: string; work?: Work }): Promise<Session>;
  /** Whether one more desk may wake. If not, it is told to `advance` when there is room. */
  hasRoom(): boolean;
  sleepAfterMs(): number;
  need(): string | undefined;
  asking(): string[];
  changed(): void;
  event(event: AgentEvent): void;
  entry(entry: Entry): void;
  finished(work: Work, outcome: Outcome): void;
}

/** A desk in the office: its one inbox, and its one process, which comes and goes. */
export class LiveDesk {
  readonly conversations: Conversations;
  readonly history: History;
  readonly news: News;
  /** When it last became idle; the longest idle gives up its place first. */
  idleSince = 0;
  isWaitingForRoom = false;

  private readonly inbox = new Inbox(() => this.advanceSoon());
  private readonly pauses = new Map<string, Hindrance>();
  private shift?: Shift;
  /** A start or an end of the process that is under way. */
  private change?: { isStart: boolean; done: Promise<void>; cancel: AbortController };
  private fault?: Hindrance;
  private isWanted = false;
  private sleepTimer?: NodeJS.Timeout;

  constructor(
    readonly name: string,
    folder: string,
    private readonly around: Surroundings,
  ) {
    this.conversations = new Conversations(folder);
    this.news = new News(folder);
    this.history = new History(folder, (entry) => around.entry(entry));
  }

  /** The work that it is on now. */
  get work(): Work | undefined {
    return this.shift?.work;
  }

  get session(): Session | undefined {
    return this.shift?.session;
  }

  get isAwake(): boolean {
    return this.shift !== undefined || this.change !== undefined;
  }

  get isFallingAsleep(): boolean {
    return this.change?.isStart === false;
  }

  /** Whether it has a process that could be ended without loss. */
  get isIdle(): boolean {
    return !this.change && this.shift?.isIdle === true && (this.isPaused || this.inbox.size === 0);
  }

  /** Whether it is waiting for someone, and so will not finish by itself. */
  get isBlocked(): boolean {
    const isHeldAwake = this.isPaused && this.shift?.isIdle === false;
    return isHeldAwake || this.around.asking().length > 0 || this.around.need() !== undefined;
  }

  private get isPaused(): boolean {
    return this.pauses.size > 0;
  }

  get status(): DeskStatus {
    const { shift, name } = this;
    const state = stateOf({
      process: this.change?.isStart ? 'starting' : shift ? 'running' : 'none',
      hindrance: [...this.pauses.values()][0] ?? shift?.hindrance ?? this.fault,
      need: this.around.need(),
      asking: this.around.asking(),
      isInTurn: shift?.isInTurn ?? false,
      activity: shift?.activity,
      backgroundTask: shift?.background.description,
      isWaitingForRoom: this.isWaitingForRoom,
    });
    const status = { name, ...state, queued: this.inbox.size };
    if (!shift?.session.pid) return status;
    const { pid, binary, version, credential } = shift.session;
    return { ...status, process: { pid, binary, version, credential } };
  }

  /** Queues a message, and wakes the desk if need be. */
  deliver(message: Message): Work {
    const work = this.inbox.open(message);
    void work.outcome.then((outcome) => {
      this.around.finished(work, outcome);
      this.advance();
    });
    return work;
  }

  /** Withdraws one piece of work, interrupting it if it is under way. */
  async cancel(work: Work, reason: string): Promise<void> {
    if (work === this.work) await this.interrupt(reason);
    work.end({ ok: false, cause: 'stopped', reason });
  }

  /** Holds the inbox until `resume` is called with the same key. A running turn goes on. */
  pause(key: string, detail: string, state: Hindrance['state'] = 'paused'): void {
    this.pauses.set(key, { state, detail });
    this.advance();
  }

  isPausedFor(key: string): boolean {
    return this.pauses.has(key);
  }

  resume(key: string): void {
    if (this.pauses.delete(key)) this.advance();
  }

  /** Cuts the running turn short, to be carried on when the inbox next moves. Pause first. */
  async suspend(): Promise<void> {
    await this.shift?.suspend();
  }

  async interrupt(reason = t('Interrupted by the user.')): Promise<void> {
    const { shift } = this;
    const wokenFor = this.change?.isStart && this.inbox.first()?.work;
    if (wokenFor) wokenFor.end({ ok: false, cause: 'stopped', reason });
    if (!shift || shift.isIdle) return;
    const tasks = shift.background.ids;
    shift.abandon({ ok: false, cause: 'stopped', reason });
    this.history.notice(reason);
    await shift.session.interrupt(tasks);
  }

  /** Wakes it with no message, and settles once its process is up. */
  async start(): Promise<void> {
    this.fault = undefined;
    this.isWanted = true;
    this.advance();
    while (this.change ?? this.isWaitingForRoom) await (this.change?.done ?? delay(50));
    this.isWanted = false;
    if (!this.shift) throw new Refusal(this.status.detail ?? t('{0} was stopped.', this.name));
  }

  /** Ends its process and all its work, queued work included. */
  async stop(cause: 'stopped' | 'closed' = 'stopped'): Promise<void> {
    const reason = cause === 'stopped' ? t('Stopped by the user.') : t('The office was closed.');
    if (this.shift?.isIdle === false) this.history.notice(reason);
    this.inbox.endAll({ ok: false, cause, reason });
    this.isWanted = false;
    this.fault = undefined;
    this.change?.cancel.abort();
    const session = this.session;
    if (session) this.begin(false, () => session.stop());
    await this.change?.done;
    this.advance();
  }

  /** Has its process replaced when that loses nothing, as after its definition has changed. */
  renew(): void {
    if (this.shift) this.shift.isStale = true;
    this.advance();
  }

  /** Ends an idle process. The conversation resumes with the next message. */
  async sleep(): Promise<void> {
    const { session } = this;
    if (session && this.shift?.isIdle && !this.change) this.begin(false, () => session.finish());
    await this.change?.done;
  }

  /** Takes the next step, if there is one to take. Safe to call at any time. */
  advance(): void {
    this.isWaitingForRoom = false;
    if (!this.change) {
      if (this.shift) this.continueShift(this.shift);
      else this.wakeIfNeeded();
    }
    this.setSleepTimer();
    this.around.changed();
  }

  /** Lets the caller of `deliver` finish its own bookkeeping first. */
  private advanceSoon(): void {
    queueMicrotask(() => this.advance());
  }

  private conversationOf(mail: Mail | undefined): string {
    return mail?.work.conversation ?? this.conversations.current;
  }

  private wakeIfNeeded(): void {
    const mail = this.inbox.first();
    if (this.isPaused || !(mail ?? this.isWanted)) return;
    this.isWaitingForRoom = !this.around.hasRoom();
    if (!this.isWaitingForRoom) this.begin(true, (signal) => this.wake(mail, signal));
  }

  private continueShift(shift: Shift): void {
    if (shift.isInTurn) return;
    const fits = (mail?: Mail): boolean => this.conversationOf(mail) === shift.conversation;
    // While background tasks run the process must stay, so mail for other conversations waits.
    const mail = this.isPaused ? undefined : this.inbox.first(shift.isIdle ? undefined : fits);
    if (shift.isIdle && (shift.isStale || !fits(mail))) void this.sleep();
    else if (mail) this.send(shift, mail);
  }

  private send(shift: Shift, mail: Mail): void {
    this.inbox.remove(mail);
    this.fault = undefined;
    try {
      const note = [mail.letter.note, this.news.take(shift.conversation)]
        .filter(Boolean)
        .join('\n\n');
      shift.send({ ...mail, letter: { ...mail.letter, note } });
      this.history.message(mail.letter);
    } catch (error) {
      mail.work.end({ ok: false, cause: 'failed', reason: messageOf(error) });
    }
  }

  private begin(isStart: boolean, run: (signal: AbortSignal) => Promise<void>): void {
    const cancel = new AbortController();
    const done = Promise.all([this.change?.done, run(cancel.signal)]).then(() => {
      if (this.change?.done !== done) return;
      this.change = undefined;
      this.advance();
    });
    this.change = { isStart, done, cancel };
  }

  private async wake(mail: Mail | undefined, signal: AbortSignal): Promise<void> {
    const conversation = this.conversationOf(mail);
    const resume = this.conversations.sessionOf(conversation);
    this.fault = undefined;
    try {
      const { current } = this.conversations;
      const session = await this.around.launch({ resume, work: mail?.work });
      this.attach(session, conversation);
      const isStartedAfresh = this.conversations.current !== current;
      if (!isStartedAfresh && !mail?.work.message.isAside && !mail?.work.isBegun) {
        this.conversations.makeCurrent(conversation);
      }
      await (signal.aborted ? session.stop() : session.ready);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof LostConversation) {
        this.conversations.forget(conversation);
        this.history.notice(t('Claude Code no longer has this conversation, so a new one begins.'));
        return;
      }
      this.isWanted = false;
      this.hindered({ state: 'failed', detail: messageOf(error) });
      mail?.work.end({ ok: false, cause: 'failed', reason: messageOf(error) });
    }
  }

  private attach(session: Session, conversation: string): void {
    const shift = new Shift(session, conversation, {
      changed: () => this.advance(),
      hindered: (hindrance) => this.hindered(hindrance),
    });
    this.shift = shift;

    session.onEvent((event) => {
      shift.handle(event);
      this.history.record(event);
      this.around.event(event);
      if (event.type !== 'text-delta') this.advanceSoon();
      if (event.type === 'turn-started') this.conversations.remember(conversation, event.sessionId);
    });
    void session.ended.then((how) => {
      const wasExpected = this.change !== undefined || this.fault?.state === 'not-signed-in';
      this.shift = undefined;
      shift.abandon({ ok: false, cause: 'failed', reason: how });
      if (!wasExpected) this.hindered({ state: 'failed', detail: how });
      this.advance();
      this.history.tidy();
    });
  }

  private hindered(hindrance: Hindrance): void {
    this.history.notice(hindrance.detail, true);
    if (hindrance.until === undefined) {
      this.fault = hindrance;
      return;
    }
    this.pauses.set(hindrance.state, hindrance);
    callAt(hindrance.until, () => this.resume(hindrance.state));
  }

  private setSleepTimer(): void {
    if (this.isIdle) {
      if (this.sleepTimer) return;
      this.idleSince = performance.now();
      this.sleepTimer = setTimeout(() => void this.sleep(), this.around.sleepAfterMs());
    } else {
      clearTimeout(this.sleepTimer);
      this.sleepTimer = undefined;
    }
  }
}

/** Goes by the clock, since timers stand still while a laptop sleeps. */
function callAt(time: number, call: () => void): void {
  const left = time - Date.now();
  if (left <= 0) call();
  else setTimeout(callAt, Math.min(left, 30_000), time, call).unref();
}
