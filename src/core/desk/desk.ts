import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { messageOf, Refusal } from '../../base/errors';
import { AgentUnavailable, LostConversation, type Session } from '../agent/agent';
import type { Briefing } from './briefing';
import type { DeskContext } from './context';
import { Conversations } from './conversations';
import type { Origin } from './entry';
import { History } from './history';
import { Inbox } from './inbox';
import { News } from './news';
import { carryOn, DeskProcess } from './process';
import { isLasting, Retries, type PassingTrouble } from './retries';
import { sendWithNews } from './sending';
import { stateOf, type Obstacle } from './state';
import { attachTo, heldUpNote } from './steering';
import type { DeskStatus } from './status';
import type { QueuedPrompt, Message, Work } from './work';

/** A desk in the office: its one inbox, and its one process, which comes and goes. */
export class LiveDesk {
  readonly conversations: Conversations;
  readonly history: History;
  readonly news: News;
  /** What the conversation of its latest process has been told. */
  briefing?: Briefing;
  /** When it last became idle; the longest idle gives up its place first. */
  idleSince = 0;
  isWaitingForRoom = false;

  private readonly inbox = new Inbox(() => this.advanceSoon());
  private readonly pauses = new Map<string, Obstacle>();
  private readonly retries = new Retries(() => this.advance());
  private process?: DeskProcess;
  /** A start or an end of the process that is under way. */
  private change?: { isStart: boolean; done: Promise<void>; cancel: AbortController };
  private fault?: Obstacle;
  private isWanted = false;
  private sleepTimer?: NodeJS.Timeout;

  constructor(
    readonly name: string,
    folder: string,
    private readonly context: DeskContext,
  ) {
    this.conversations = new Conversations(folder);
    this.news = new News(folder);
    this.history = new History(folder, {
      show: (entry) => context.entry(entry),
      origin: () => this.origin,
    });
  }

  /** The work that it is on now. */
  get work(): Work | undefined {
    return this.process?.work;
  }

  get session(): Session | undefined {
    return this.process?.session;
  }

  get isAwake(): boolean {
    return this.process !== undefined || this.change !== undefined;
  }

  get isFallingAsleep(): boolean {
    return this.change?.isStart === false;
  }

  /** Whether it has a process that could be ended without loss. */
  get isIdle(): boolean {
    return !this.change && this.process?.isIdle === true && (this.isPaused || !this.inbox.first());
  }

  /** Whether it is waiting for someone, and so will not finish by itself. */
  get isBlocked(): boolean {
    const isHeldAwake = this.isPaused && this.process?.isIdle === false;
    return isHeldAwake || this.context.asking().length > 0 || this.context.need() !== undefined;
  }

  /** Whether it takes up one of the places among the awake. One that waits for the user does not. */
  get takesPlace(): boolean {
    return this.isAwake && this.context.need() === undefined;
  }

  /** Whether a message waits to be read before its next step. */
  get isSteered(): boolean {
    return this.inbox.hasSteeringFor(this.work);
  }

  /** Trouble that the user should hear of, since it will not be over soon. */
  get lastingTrouble(): Obstacle | undefined {
    if (this.fault?.state === 'not-signed-in') return this.fault;
    const waitedOut = this.process?.obstacle;
    return this.retries.lasting ?? (isLasting(waitedOut, Date.now()) ? waitedOut : undefined);
  }

  /** Whom the entries that are written now belong to. */
  private get origin(): Origin {
    const { work } = this;
    const conversation = this.process?.conversation ?? this.conversations.standing;
    return { conversation, work: work?.id, subject: work?.message.subject };
  }

  /** The work that it is on, or is about to take up or go back to. */
  private get workInHand(): Work | undefined {
    if (this.work && !this.work.isOver) return this.work;
    const next = this.inbox.first()?.work;
    return next?.steered ?? (next?.isBegun || this.isAwake ? next : undefined);
  }

  private get isPaused(): boolean {
    return this.pauses.size > 0 || this.retries.obstacle !== undefined;
  }

  get status(): DeskStatus {
    const { process, name } = this;
    const state = stateOf({
      process: this.change?.isStart ? 'starting' : process ? 'running' : 'none',
      obstacle:
        [...this.pauses.values()][0] ?? this.retries.obstacle ?? process?.obstacle ?? this.fault,
      need: this.context.need(),
      asking: this.context.asking(),
      isInTurn: process?.isInTurn ?? false,
      activity: process?.activity,
      backgroundTask: process?.background.awaited?.task.description,
      isWaitingForRoom: this.isWaitingForRoom,
    });
    return { name, ...state, queued: this.inbox.size, ...process?.status };
  }

  /** Queues a message, and wakes the desk if need be. */
  deliver(message: Message): Work {
    const { conversation = '', folder = this.conversations.folderOf(conversation) } = message;
    const work = this.inbox.open({ ...message, folder });
    if (message.from === 'user') this.endWait();
    void work.outcome.then((outcome) => {
      const { process } = this;
      if (message.isOneOff && process && process.conversation === conversation)
        process.isStale = true;
      if (this.inbox.size === 0 && !this.work) this.retries.reset();
      if (!work.steers) this.context.finished(work, outcome);
      this.advance();
    });
    return work;
  }

  /**
   * Has a message read within a piece of work, before its next step: calls that the model has made
   * but that have not begun are refused. With no such work, it is delivered ahead of all others.
   */
  steer(message: Message, work = this.workInHand): Work {
    const steering = this.deliver({ ...message, priority: Number.MIN_SAFE_INTEGER + 1 });
    if (work && work.message.kind !== 'chore') attachTo(work, steering);
    return steering;
  }

  /** Lets a call of one of the office's tools be the last step of its turn, with `answer` as the answer. */
  endTurnAfter(callId: string | undefined, answer = ''): void {
    if (callId !== undefined) this.process?.endTurnAfter(callId, answer);
  }

  /** Withdraws one piece of work, interrupting it if it is under way. */
  async cancel(work: Work, reason: string): Promise<void> {
    if (work === this.work) await this.interrupt(reason);
    work.end({ ok: false, cause: 'stopped', reason });
  }

  /** Stops work where it is, and frees the desk for other work until `takeUp`. */
  async setAside(work: Work): Promise<void> {
    work.isSetAside = true;
    if (!work.isOver) await this.process?.setAside(work);
    this.advance();
  }

  /** Lets work that was set aside go on, in its own conversation. */
  takeUp(work: Work): void {
    work.isSetAside = false;
    this.advance();
  }

  /** Holds the inbox until `resume` is called with the same key. A running turn goes on. */
  pause(key: string, detail: string, state: Obstacle['state'] = 'paused'): void {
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
    await this.process?.suspend();
  }

  /** Waits no longer for a limit or an outage to end, and forgets a failed sign-in. */
  tryNow(): void {
    if (this.fault?.state === 'not-signed-in') this.fault = undefined;
    this.retries.reset();
    this.endWait();
  }

  async interrupt(reason = t('Interrupted by the user.')): Promise<void> {
    const { process } = this;
    const isAboutToWork = this.change?.isStart === true || this.retries.obstacle !== undefined;
    if (isAboutToWork) this.inbox.first()?.work.end({ ok: false, cause: 'stopped', reason });
    if (!process || process.isIdle) return;
    const tasks = process.background.awaitedIds;
    process.abandon({ ok: false, cause: 'stopped', reason });
    this.history.notice(reason);
    await process.session.interrupt(tasks);
  }

  /** Wakes it with no message, and settles once its process is up. */
  async start(): Promise<void> {
    this.fault = undefined;
    this.retries.endWait();
    this.isWanted = true;
    this.advance();
    while (this.change ?? this.isWaitingForRoom) await (this.change?.done ?? delay(50));
    this.isWanted = false;
    if (!this.process) throw new Refusal(this.status.detail ?? t('{0} was stopped.', this.name));
  }

  /** Ends its process and all its work, queued work included. */
  async stop(cause: 'stopped' | 'closed' = 'stopped'): Promise<void> {
    const reason = cause === 'stopped' ? t('Stopped by the user.') : t('The office was closed.');
    if (this.process?.isIdle === false) this.history.notice(reason);
    this.inbox.endAll({ ok: false, cause, reason });
    this.isWanted = false;
    this.fault = undefined;
    this.retries.reset();
    this.change?.cancel.abort();
    const session = this.session;
    if (session) this.begin(false, () => session.stop());
    await this.change?.done;
    this.advance();
  }

  /** Has its process replaced when that loses nothing, as after its definition has changed. */
  renew(): void {
    if (this.process) this.process.isStale = true;
    // The change may be to a model that the limit does not bind.
    this.endWait();
  }

  /** Ends an idle process. The conversation resumes with the next message. */
  async sleep(): Promise<void> {
    const { process } = this;
    if (process?.isIdle && !this.change) {
      const { session, background } = process;
      const { tasks } = background;
      for (const { description } of tasks) {
        this.history.notice(t('This background command was ended: {0}', description));
      }
      // Left to finish, the process would wait for its commands.
      this.begin(false, () => (tasks.length > 0 ? session.stop() : session.finish()));
    }
    await this.change?.done;
  }

  /** Takes the next step, if there is one to take. Safe to call at any time. */
  advance(): void {
    this.isWaitingForRoom = false;
    if (!this.change) {
      if (this.process) this.continueProcess(this.process);
      else this.wakeIfNeeded();
    }
    this.setSleepTimer();
    this.context.changed();
  }

  /** Lets the caller of `deliver` finish its own bookkeeping first. */
  private advanceSoon(): void {
    queueMicrotask(() => this.advance());
  }

  private endWait(): void {
    this.retries.endWait();
    if (this.process?.obstacle) void this.process.suspend();
    this.advanceSoon();
  }

  private conversationOf(queued: QueuedPrompt | undefined): string {
    return workOf(queued)?.conversation ?? this.conversations.standing;
  }

  private wakeIfNeeded(): void {
    const queued = this.inbox.first();
    if (this.isPaused || !(queued ?? this.isWanted)) return;
    this.isWaitingForRoom = !this.context.hasRoom();
    if (!this.isWaitingForRoom) this.begin(true, (signal) => this.wake(queued, signal));
  }

  private continueProcess(process: DeskProcess): void {
    if (this.isSteered) process.yieldTurn();
    if (process.isInTurn) return;
    const fits = (queued: QueuedPrompt): boolean =>
      this.conversationOf(queued) === process.conversation;
    // While background tasks run the process must stay, so prompts for other conversations wait.
    const queued = this.isPaused ? undefined : this.inbox.first(process.isIdle ? undefined : fits);
    const mustMakeWay = process.isStale || (queued !== undefined && !fits(queued));
    if (process.isIdle && mustMakeWay) void this.sleep();
    else if (queued) this.send(process, queued);
  }

  private send(process: DeskProcess, queued: QueuedPrompt): void {
    this.inbox.remove(queued);
    this.fault = undefined;
    try {
      const { message } = queued.work;
      const isOpening = queued.prompt === message && !message.isCompaction;
      const prompt = isOpening
        ? this.context.beforeWork(message, process.conversation)
        : queued.prompt;
      // Steering takes held work up again. A "carry on" after it would overrule a "stop".
      const held = this.inbox.find(queued.work.steered, carryOn);
      const note = held ? `${prompt.note}\n\n${heldUpNote}` : prompt.note;
      sendWithNews(process, { ...queued, prompt: { ...prompt, note } }, this);
      if (held) this.inbox.withdraw(held);
      // Each try would otherwise add a line that says that the trouble is over.
      const isRetry = queued.prompt === carryOn && this.retries.failures > 0;
      if (!isRetry) this.history.message(prompt);
    } catch (error) {
      queued.work.end({ ok: false, cause: 'failed', reason: messageOf(error) });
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

  private async wake(queued: QueuedPrompt | undefined, signal: AbortSignal): Promise<void> {
    const conversation = this.conversationOf(queued);
    const resume = this.conversations.sessionOf(conversation);
    this.fault = undefined;
    try {
      const session = await this.context.launch({ conversation, resume, work: workOf(queued) });
      this.attach(session, conversation, workOf(queued)?.message.folder);
      await (signal.aborted ? session.stop() : session.ready);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof LostConversation) {
        this.conversations.forget(conversation);
        this.history.notice(t('Claude Code no longer has this conversation, so a new one begins.'));
        return;
      }
      this.isWanted = false;
      if (error instanceof AgentUnavailable && queued) {
        this.retryLater({ kind: 'outage', reason: error.message });
        return;
      }
      this.fail({ state: 'failed', detail: messageOf(error) });
      queued?.work.end({ ok: false, cause: 'failed', reason: messageOf(error) });
    }
  }

  private attach(session: Session, conversation: string, folder?: string): void {
    const process = new DeskProcess(session, conversation, {
      changed: () => this.advance(),
      failed: (obstacle) => this.fail(obstacle),
      retryLater: (trouble) => this.retryLater(trouble),
      isSteered: (work) => this.inbox.hasSteeringFor(work),
    });
    this.process = process;

    session.onEvent((event) => {
      this.history.record(event);
      process.handle(event);
      if (event.type === 'text' || (event.type === 'tool-call' && !event.bySubagent))
        this.retries.reset();
      this.context.event(event);
      if (event.type !== 'text-delta') this.advanceSoon();
      if (event.type === 'turn-ended') this.conversations.grow(conversation, process.takeGrowth());
      if (event.type !== 'turn-started') return;
      this.conversations.remember(conversation, event.sessionId, folder);
    });
    void session.ended.then((how) => {
      const wasExpected = this.change !== undefined || this.fault?.state === 'not-signed-in';
      this.process = undefined;
      process.abandon({ ok: false, cause: 'failed', reason: how });
      if (!wasExpected) this.fail({ state: 'failed', detail: how });
      this.advance();
      this.history.tidy();
    });
  }

  private fail(obstacle: Obstacle): void {
    this.history.notice(obstacle.detail, true);
    this.fault = obstacle;
  }

  private retryLater(trouble: PassingTrouble): void {
    const { detail } = this.retries.wait(trouble);
    if (this.retries.failures === 1) this.history.notice(detail, true);
  }

  private setSleepTimer(): void {
    if (this.isIdle) {
      if (this.sleepTimer) return;
      this.idleSince = performance.now();
      this.sleepTimer = setTimeout(() => void this.sleep(), this.context.sleepAfterMs());
    } else {
      clearTimeout(this.sleepTimer);
      this.sleepTimer = undefined;
    }
  }
}

/** The work in which a prompt is read. */
function workOf(queued: QueuedPrompt | undefined): Work | undefined {
  return queued?.work.steered ?? queued?.work;
}
