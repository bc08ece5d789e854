import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { t } from '@vscode/l10n';
import { InputError, messageOf, Refusal } from '../../base/errors';
import type { Continuation, Outcome, Prompt, Work } from '../desk/work';
import { isUnanswered, type AskResult, type Exchange } from './exchange';
import { lateAnswer, questionNote } from './notes';
import type { Delivery } from './delivery';
import {
  afterCrash,
  changed,
  findExchange,
  type Change,
  type ExchangeLog,
  type StoredExchange,
} from './records';
import { nextInChain, newChain, type ChainPosition } from './chain';
import { heldUpByUser, waitsForUser } from './user';
import { reasonToStopWaiting } from './waiting';

export type Question = Pick<
  Exchange,
  | 'from'
  | 'fromDesk'
  | 'to'
  | 'question'
  | 'choices'
  | 'isUrgent'
  | 'delegation'
  | 'askCallId'
  | 'askedIn'
>;

export interface Wait {
  timeoutMs: number;
  signal: AbortSignal;
  /** The asker's tool call. Its result in the asker's own records is the proof of return. */
  toolCallId?: string;
}

interface Open {
  exchange: StoredExchange;
  position: ChainPosition;
  /** The asker's work, kept open until the asker has the answer. */
  asker?: { work: Work; continuation: Continuation };
  /** The receiver's work. */
  receiver?: Work;
  /** The last office left it waiting for the user, so its works come back only with the answer. */
  isLeftWaiting?: boolean;
  /** Present while the asker is blocked in `ask`. */
  waiter?: { resolve: (result: AskResult) => void; toolCallId?: string };
}

interface ExchangesEvents {
  change: [Exchange];
  /** It failed, and no asker is there to hear of it. */
  lost: [Exchange];
  /** A question was refused because its chain has gone on too long. */
  runaway: [Question];
}

/** The open exchanges of an office. Each step is stored before anyone hears of it. */
export class Exchanges extends EventEmitter<ExchangesEvents> {
  /** Continues a one-off conversation under the limits that it was begun with. Tells if it could. */
  resumeOneOff?: (desk: string, conversation: string, prompt: Prompt) => boolean;

  private readonly open = new Map<string, Open>();
  /** Work that had to be opened again for the user's answer. */
  private readonly reopened = new Set<Work>();
  /** Answers on their way back, with the tool call that carries each. One call may carry several. */
  private readonly returning = new Map<Open, string>();
  private readonly positions = new WeakMap<Work, ChainPosition>();

  constructor(
    private readonly log: ExchangeLog,
    private readonly delivery: Delivery,
  ) {
    super();
  }

  list(): Exchange[] {
    return [...this.open.values()].map(({ exchange }) => exchange);
  }

  /** The desks that `desk` is blocked on. */
  askedBy(desk: string): string[] {
    return [...this.open.values()]
      .filter(({ waiter, exchange }) => waiter && exchange.fromDesk && exchange.from === desk)
      .map(({ exchange }) => exchange.to);
  }

  /** Whether work for this subject hangs on the user's answer, which will continue it. */
  isWaitingForUser(subject: string): boolean {
    const leftWaiting = [...this.open.values()].filter(({ isLeftWaiting }) => isLeftWaiting);
    return [
      ...this.list().filter(({ to }) => to === 'user'),
      ...leftWaiting.map(({ exchange }) => exchange),
      ...[...this.reopened].map(({ message }) => message),
    ].some((each) => each.subject === subject);
  }

  /** Whether this work has nothing left to do but wait for the user, be it through other desks. */
  isParkedForUser(desk: string, work: Work): boolean {
    if (!work.isParked || this.delivery.workOf(desk) === work) return false;
    return [...heldUpByUser(this.list())].some(({ askedIn }) => askedIn?.work === work.id);
  }

  /** Carries on with what the last office left. */
  recover(): void {
    // A feature may have sent some while the office was starting.
    const left = this.log.stillOpen().filter(({ id }) => !this.open.has(id));
    const held = heldUpByUser(left);
    const opens = left.map((exchange) => ({
      exchange,
      position: newChain(),
      isLeftWaiting: held.has(exchange),
    }));
    for (const open of opens) this.open.set(open.exchange.id, open);
    for (const open of opens) {
      const failure = afterCrash(open.exchange);
      if (open.exchange.state === 'answered') this.returnLate(open);
      else if (open.isLeftWaiting) this.emit('change', open.exchange);
      else if (failure) this.conclude(open, { ...failure, awaited: false });
      else this.dispatch(open);
    }
  }

  /** Stores a desk's question to the user. Its work stays open, but the desk does not wait. */
  askUser(question: Omit<Question, 'to' | 'fromDesk'>): Exchange {
    const work = this.delivery.workOf(question.from);
    if (work?.message.kind === 'chore') {
      throw new Refusal('The user cannot be asked during housekeeping. Do what you can without.');
    }
    const repeated = this.list().find(
      (each) =>
        waitsForUser(each) &&
        each.askedIn?.work === work?.id &&
        each.question === question.question,
    );
    if (repeated) return repeated;
    const open = this.accept({ ...question, to: 'user', fromDesk: true }, true);
    this.update(open, { state: 'delivered', at: { delivered: Date.now() } });
    return open.exchange;
  }

  /** The user's answer, which wakes even a desk that was stopped. With none, it is skipped. */
  answerAsUser(id: string, answer: string | undefined): void {
    const open = this.open.get(id);
    if (!open || !waitsForUser(open.exchange)) return;
    const skipped = { ...failure(t('The question was skipped.')), stopped: !open.exchange.awaited };
    this.conclude(open, answer === undefined ? skipped : { ...answered(answer), awaited: true });
  }

  /** Takes back a question to the user, and ends the work that only waited for it. */
  withdrawFromUser(id: string, reason: string): void {
    const open = this.open.get(id);
    if (!open || !waitsForUser(open.exchange)) return;
    const { from, askedIn } = open.exchange;
    if (open.asker?.work.isParked) open.asker.work.end({ ok: false, cause: 'stopped', reason });
    this.conclude(open, { ...failure(reason), stopped: true, awaited: false });
    const news = `Your question ${id} to the user was withdrawn, and will not be answered.`;
    this.delivery.tellLater(from, news, askedIn?.conversation);
  }

  /** Has the answers that a desk waits for go to the one that takes its place and its conversations. */
  passOn(desk: string, successor: string, keyOf: (conversation: string) => string): void {
    for (const open of this.open.values()) {
      const { from, fromDesk, askedIn } = open.exchange;
      if (!fromDesk || from !== desk || !askedIn) continue;
      const conversation = askedIn.conversation && keyOf(askedIn.conversation);
      this.update(open, { from: successor, askedIn: { ...askedIn, conversation } });
    }
  }

  send(question: Question): Exchange {
    const open = this.accept(question, false);
    this.dispatch(open);
    return open.exchange;
  }

  async ask(question: Question, { timeoutMs, signal, toolCallId }: Wait): Promise<AskResult> {
    const open = this.accept({ ...question, askCallId: toolCallId }, true);
    const result = new Promise<AskResult>((resolve) => (open.waiter = { resolve, toolCallId }));
    const giveUp = (): void =>
      this.stopWaiting(open, t('No answer came within {0} seconds.', timeoutMs / 1000));
    const timer = setTimeout(giveUp, timeoutMs);
    signal.addEventListener('abort', giveUp);
    this.dispatch(open, Date.now() + timeoutMs);
    try {
      return await result;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
    }
  }

  reply(desk: string, id: string, answer: string, isDeclined = false, replyCallId?: string): void {
    const open = this.open.get(id.trim());
    if (open?.exchange.to !== desk || !isUnanswered(open.exchange)) {
      const ids = this.list().filter((known) => known.to === desk && known.state === 'delivered');
      const known = ids.map((exchange) => exchange.id).join(', ') || 'none';
      throw new InputError(`You have no open question with the id "${id}". Open: ${known}.`);
    }
    this.conclude(open, {
      ...(isDeclined ? failure(t('{0} declined: {1}', desk, answer)) : answered(answer)),
      replyCallId,
    });
  }

  /** Takes back a message that its desk has not been handed yet. */
  async withdraw(id: string): Promise<void> {
    const { exchange, receiver } = this.open.get(id) ?? {};
    if (!exchange && !findExchange(this.log.state, id)) {
      throw new InputError(t('There is no exchange {0}.', id));
    }
    if (!receiver || receiver.isBegun || receiver.isOver) {
      throw new Refusal(t('{0} is no longer queued, so it cannot be withdrawn.', id));
    }
    receiver.end({ ok: false, cause: 'stopped', reason: t('Withdrawn by the user.') });
    await receiver.outcome;
  }

  /** Sends a failed question again, as a new exchange. */
  retry(id: string): Exchange {
    const failed = findExchange(this.log.state, id);
    if (failed?.state !== 'failed' || failed.to === 'user')
      throw new InputError(t('There is no failed exchange {0}.', id));
    if (failed.retriedAs)
      throw new Refusal(t('It was already sent again, as {0}.', failed.retriedAs));
    const open = this.store(failed, failed.fromDesk, newChain(), failed.subject);
    this.update({ exchange: failed }, { retriedAs: open.exchange.id });
    this.dispatch(open);
    return open.exchange;
  }

  /** Takes note of a tool result in a desk's own records. */
  sawToolResult(toolCallId: string, isError: boolean): void {
    for (const [open, carrier] of this.returning) {
      if (carrier !== toolCallId) continue;
      this.returning.delete(open);
      if (isError) this.returnLate(open);
      else this.returned(open);
    }
  }

  /** Ends the waits that could otherwise never end. To be called whenever a desk's state changes. */
  review(): void {
    const unanswered = this.list().filter((exchange) => exchange.awaited && isUnanswered(exchange));
    for (const open of this.open.values()) {
      const { waiter, receiver, exchange } = open;
      if (!waiter) continue;
      const reason =
        receiver && this.isParkedForUser(exchange.to, receiver)
          ? t('{0} needs an answer from the user first.', exchange.to)
          : reasonToStopWaiting(exchange, unanswered, this.delivery);
      if (reason) this.stopWaiting(open, reason);
    }
  }

  private accept(question: Question, awaited: boolean): Open {
    const { from, fromDesk, to } = question;
    if (fromDesk && from === to) throw new InputError(t('A desk cannot ask itself.'));
    const work = fromDesk ? this.delivery.workOf(from) : undefined;
    const before = (work && this.positions.get(work)) ?? newChain();
    if (work) this.positions.set(work, before);
    const position = nextInChain(before);
    if (!position) {
      this.emit('runaway', question);
      throw new Refusal(
        'This request has led to too many questions between desks, and the user has been told. Ask no more: report where things stand.',
      );
    }
    const askedIn = work && awaited ? this.placeOf(work) : undefined;
    const open = this.store({ ...question, askedIn }, awaited, position, work?.message.subject);
    if (work && awaited) this.setAsker(open, work);
    return open;
  }

  private placeOf(work: Work): Exchange['askedIn'] {
    const { kind, isOneOff } = work.message;
    const answering = [...this.open.values()].find(({ receiver }) => receiver === work);
    const { id, conversation } = work;
    return { work: id, kind, conversation, isOneOff, answering: answering?.exchange.id };
  }

  private setAsker(open: Open, work: Work): void {
    open.asker = { work, continuation: work.keepOpen() };
    void work.outcome.then((outcome) => this.askerEnded(open, outcome));
  }

  private setReceiver(open: Open, work: Work): void {
    open.receiver = work;
    this.positions.set(work, open.position);
    void work.outcome.then((outcome) => this.receiverEnded(open, outcome));
  }

  private store(
    asked: Question,
    awaited: boolean,
    position: ChainPosition,
    subject?: string,
  ): Open {
    const exchange: Exchange = {
      id: `q${randomBytes(5).toString('hex')}`,
      from: asked.from,
      fromDesk: asked.fromDesk,
      to: asked.to,
      question: asked.question,
      choices: asked.choices,
      isUrgent: asked.isUrgent,
      askedIn: asked.askedIn,
      delegation: asked.delegation,
      askCallId: asked.askCallId,
      answer: null,
      state: 'queued',
      awaited,
      subject,
      at: { queued: Date.now() },
    };
    this.log.begin(exchange);
    const open = { exchange, position };
    this.open.set(exchange.id, open);
    this.emit('change', exchange);
    return open;
  }

  private dispatch(open: Open, deadline?: number): void {
    const { to, from, question, awaited, subject, delegation, isUrgent } = open.exchange;
    try {
      const work = this.delivery.deliver(to, {
        kind: awaited ? 'question' : 'task',
        from,
        subject,
        delegation,
        isUrgent,
        text: question,
        note: questionNote(open.exchange, deadline),
        onSending: () => this.markSent(open, 'question'),
        onAddition: (text) => this.addToAnswer(open, text),
        onTaken: () => this.update(open, { state: 'delivered', at: { delivered: Date.now() } }),
      });
      this.setReceiver(open, work);
    } catch (error) {
      this.conclude(open, failure(messageOf(error)));
    }
  }

  /** What the receiver says after its work is over follows the answer, and wakes nobody. */
  private addToAnswer(open: Open, text: string): void {
    const { id, from, fromDesk, to, answer } = open.exchange;
    if (answer === null) return;
    this.update(open, { answer: `${answer}\n\n${text}` });
    if (!fromDesk) return;
    const [who, what] = [to, text].map((words) => JSON.stringify(words));
    const news = `The desk ${who} has added this to its answer to ${id}: ${what}`;
    this.delivery.tellLater(from, news, open.asker?.work.conversation);
  }

  private receiverEnded(open: Open, outcome: Outcome): void {
    const { exchange } = open;
    if (!isUnanswered(exchange)) return;
    if (outcome.ok) {
      const isSilent = exchange.awaited && outcome.text.trim() === '';
      const silence = t('{0} ended its turn without an answer.', exchange.to);
      this.conclude(open, isSilent ? failure(silence) : answered(outcome.text));
    } else if (
      outcome.cause === 'closed' &&
      (!exchange.sent || heldUpByUser(this.list()).has(exchange))
    ) {
      this.stopWaiting(open, t('The office was closed. The question stays queued.'));
    } else {
      this.conclude(open, { ...failure(outcome.reason), stopped: outcome.cause !== 'failed' });
    }
  }

  /** An asker that the user stopped is not woken for its answer; one that crashed is. */
  private askerEnded(open: Open, outcome: Outcome): void {
    if (outcome.ok || !this.open.has(open.exchange.id)) return;
    this.stopWaiting(open, outcome.reason);
    this.returning.delete(open);
    if (outcome.cause === 'stopped') this.update(open, { awaited: false });
    if (!isUnanswered(open.exchange) && outcome.cause !== 'closed') this.returnLate(open);
  }

  private conclude(open: Open, change: Change): void {
    const { waiter } = open;
    open.waiter = undefined;
    this.update(open, change);
    const { id, to, answer, reason = '', stopped, fromDesk, awaited } = open.exchange;
    if (!waiter) {
      const isUnheard = answer === null && !(fromDesk && awaited) && !stopped;
      if (isUnheard) this.emit('lost', open.exchange);
      this.returnLate(open);
      return;
    }
    waiter.resolve(
      answer === null
        ? { id, to, status: 'failed', reason }
        : { id, to, status: 'answered', answer },
    );
    if (waiter.toolCallId) this.returning.set(open, waiter.toolCallId);
    else this.returned(open);
  }

  private stopWaiting(open: Open, reason: string): void {
    const { waiter, exchange } = open;
    if (!waiter) return;
    open.waiter = undefined;
    waiter.resolve({ id: exchange.id, to: exchange.to, status: 'pending', reason });
    this.emit('change', exchange);
  }

  /** Brings the outcome to an asker that is no longer waiting, as a message. */
  private returnLate(open: Open): void {
    const { from, fromDesk, awaited, sent, askedIn } = open.exchange;
    if (!fromDesk || !awaited || sent === 'answer') return this.close(open);
    // No new work begins just to hear that the user has stopped the receiver.
    if (open.exchange.stopped && open.asker?.work.isOver !== false) return this.close(open);
    const prompt = {
      ...lateAnswer(open.exchange),
      onSending: () => this.markSent(open, 'answer'),
      onTaken: () => this.returned(open),
    };
    if (open.asker && !open.asker.work.isOver) return open.asker.continuation.resume(prompt);
    try {
      const { isOneOff, conversation = '' } = askedIn ?? {};
      if (!(isOneOff && this.resumeOneOff?.(from, conversation, prompt))) this.reopen(open, prompt);
    } catch {
      // The asker is no longer on the team, or the office is closing. The answer stays stored.
      this.close(open);
    }
  }

  /** Opens the asker's work again, after it was stopped or its process or office has ended. */
  private reopen(open: Open, prompt: Prompt): void {
    const { from, to, subject, askedIn } = open.exchange;
    const isAfterUser = to === 'user' || open.isLeftWaiting === true;
    // A one-off conversation would go on without its limits.
    const conversation = askedIn?.isOneOff ? undefined : askedIn?.conversation;
    const continued = isAfterUser ? askedIn : undefined;
    const [kind, workId] = [continued?.kind ?? 'question', continued?.work];
    const work = this.delivery.deliver(from, { ...prompt, kind, subject, conversation, workId });
    this.positions.set(work, open.position);
    if (isAfterUser) this.reopened.add(work);
    void work.outcome.then((outcome) => {
      this.reopened.delete(work);
      if (!outcome.ok && outcome.cause === 'stopped') this.askerEnded(open, outcome);
      else this.close(open);
    });
    if (workId === undefined) return;

    for (const other of this.open.values()) {
      const { exchange, receiver } = other;
      if (!isUnanswered(exchange)) continue;
      if (exchange.askedIn?.work === workId) this.setAsker(other, work);
      if (exchange.id === askedIn?.answering && !receiver) this.setReceiver(other, work);
    }
  }

  private returned(open: Open): void {
    if (open.exchange.state === 'answered') {
      this.update(open, { state: 'returned', at: { returned: Date.now() } });
    }
    this.close(open);
  }

  private close(open: Open): void {
    this.open.delete(open.exchange.id);
    open.asker?.continuation.release();
    this.failIfForsaken(open.exchange);
  }

  /** An exchange that was left waiting has no work, so only the answer to `last` could have ended it. */
  private failIfForsaken(last: Exchange): void {
    const id = last.askedIn?.answering;
    const open = this.open.get(id ?? '');
    if (!open?.isLeftWaiting || open.receiver || !isUnanswered(open.exchange)) return;
    if (this.list().some(({ askedIn }) => askedIn?.answering === id)) return;
    const reason = last.reason ?? t('{0} was stopped.', last.from);
    this.conclude(open, { ...failure(reason), stopped: true });
  }

  /** Throws if it cannot be stored, and then the prompt does not go. */
  private markSent(open: Open, sent: Change['sent']): void {
    this.log.append(open.exchange.id, { sent });
    open.exchange = changed(open.exchange, { sent });
  }

  private update(open: Pick<Open, 'exchange'>, change: Change): void {
    open.exchange = changed(open.exchange, change);
    // With a full disk the answer is still worth handing over.
    this.log.appendWhenAble(open.exchange.id, change);
    this.emit('change', open.exchange);
  }
}

function answered(answer: string): Change {
  return { state: 'answered', answer, at: { answered: Date.now() } };
}

function failure(reason: string): Change {
  return { state: 'failed', reason, at: { failed: Date.now() } };
}
