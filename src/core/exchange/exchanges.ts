import { EventEmitter } from 'node:events';
import { t } from '@vscode/l10n';
import { InputError, messageOf, Refusal } from '../../base/errors';
import type { Prompt, Work } from '../desk/work';
import { newChain, nextInChain } from './chain';
import type { Delivery } from './delivery';
import { isUnanswered, type AskResult, type Exchange } from './exchange';
import { questionNote } from './notes';
import { answered, failure, OpenExchanges, type Open, type Question } from './open';
import { Outcomes } from './outcomes';
import { afterCrash, findExchange, readExchanges, type ExchangeLog } from './records';
import { heldUpByUser, waitsForUser } from './user';
import { reasonToStopWaiting } from './waiting';

export interface Wait {
  timeoutMs: number;
  signal: AbortSignal;
  /** The asker's tool call. Its result in the asker's own records is the proof of return. */
  toolCallId?: string;
}

interface ExchangesEvents {
  change: [Exchange];
  /** It failed, and no asker is there to hear of it. */
  lost: [Exchange];
  /** A question was refused because its chain has gone on too long. */
  runaway: [Question];
}

/** The questions and messages of an office: taking them in, and handing them to their receivers. */
export class Exchanges extends EventEmitter<ExchangesEvents> {
  /** Continues a one-off conversation under the limits that it was begun with. Tells if it could. */
  resumeOneOff?: (desk: string, conversation: string, prompt: Prompt) => boolean;

  private readonly open: OpenExchanges;
  private readonly outcomes: Outcomes;

  constructor(
    private readonly log: ExchangeLog,
    private readonly delivery: Delivery,
  ) {
    super();
    this.open = new OpenExchanges(log, (exchange) => this.emit('change', exchange));
    this.outcomes = new Outcomes(this.open, delivery, {
      changed: (exchange) => this.emit('change', exchange),
      lost: (exchange) => this.emit('lost', exchange),
      resumeOneOff: (...resumed) => this.resumeOneOff?.(...resumed) ?? false,
    });
  }

  /** Work that had to be opened again for the user's answer, with its desk. */
  get reopened(): ReadonlyMap<Work, string> {
    return this.outcomes.reopened;
  }

  list(): Exchange[] {
    return this.open.list();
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
      ...[...this.reopened.keys()].map(({ message }) => message),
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
      if (open.exchange.state === 'answered') this.outcomes.returnLate(open);
      else if (open.isLeftWaiting) this.emit('change', open.exchange);
      else if (failure) this.outcomes.conclude(open, { ...failure, awaited: false });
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
    this.open.update(open, { state: 'delivered', at: { delivered: Date.now() } });
    return open.exchange;
  }

  /** The user's answer, which wakes even a desk that was stopped. With none, it is skipped. */
  answerAsUser(id: string, answer: string | undefined): void {
    const open = this.open.get(id);
    if (!open || !waitsForUser(open.exchange)) return;
    const skipped = { ...failure(t('The question was skipped.')), stopped: !open.exchange.awaited };
    this.outcomes.conclude(
      open,
      answer === undefined ? skipped : { ...answered(answer), awaited: true },
    );
  }

  /** Takes back a question to the user, and ends the work that only waited for it. */
  withdrawFromUser(id: string, reason: string): void {
    const open = this.open.get(id);
    if (!open || !waitsForUser(open.exchange)) return;
    const { from, askedIn } = open.exchange;
    if (open.asker?.work.isParked) open.asker.work.end({ ok: false, cause: 'stopped', reason });
    this.outcomes.conclude(open, { ...failure(reason), stopped: true, awaited: false });
    const news = `Your question ${id} to the user was withdrawn, and will not be answered.`;
    this.delivery.tellLater(from, news, askedIn?.conversation);
  }

  /**
   * Has the answers that a desk waits for, and retries of what failed, go to the one that takes its
   * place and its conversations.
   */
  passOn(desk: string, successor: string, keyOf: (conversation: string) => string): void {
    for (const open of this.open.values()) {
      const { from, fromDesk, askedIn } = open.exchange;
      if (!fromDesk || from !== desk || !askedIn) continue;
      const conversation = askedIn.conversation && keyOf(askedIn.conversation);
      this.open.update(open, { from: successor, askedIn: { ...askedIn, conversation } });
    }
    const mayBeRetried = ({ state, retriedAs }: Exchange): boolean =>
      state === 'failed' && retriedAs === undefined;
    for (const exchange of readExchanges(this.log.state, mayBeRetried)) {
      if (exchange.to === desk) this.open.update({ exchange }, { to: successor });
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
      this.outcomes.stopWaiting(open, t('No answer came within {0} seconds.', timeoutMs / 1000));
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
    this.outcomes.conclude(open, {
      ...(isDeclined ? failure(t('{0} declined: {1}', desk, answer)) : answered(answer)),
      replyCallId,
    });
  }

  /** Takes back a message that its desk has not been handed yet. */
  withdraw(id: string): void {
    const open = this.open.get(id);
    if (!open && !findExchange(this.log.state, id)) {
      throw new InputError(t('There is no exchange {0}.', id));
    }
    if (!open?.receiver || open.receiver.isBegun || open.receiver.isOver) {
      throw new Refusal(t('{0} is no longer queued, so it cannot be withdrawn.', id));
    }
    const reason = t('Withdrawn by the user.');
    open.receiver.end({ ok: false, cause: 'stopped', reason });
    this.outcomes.conclude(open, { ...failure(reason), stopped: true, isWithdrawn: true });
  }

  /** Sends a failed question again, as a new exchange. */
  retry(id: string): Exchange {
    const failed = findExchange(this.log.state, id);
    if (failed?.state !== 'failed' || failed.to === 'user')
      throw new InputError(t('There is no failed exchange {0}.', id));
    if (failed.retriedAs)
      throw new Refusal(t('It was already sent again, as {0}.', failed.retriedAs));
    const open = this.open.store(failed, failed.fromDesk, newChain(), failed.subject);
    this.open.update({ exchange: failed }, { retriedAs: open.exchange.id });
    this.dispatch(open);
    return open.exchange;
  }

  /** Takes note of a tool result in a desk's own records. */
  sawToolResult(toolCallId: string, isError: boolean): void {
    this.outcomes.sawToolResult(toolCallId, isError);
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
      if (reason) this.outcomes.stopWaiting(open, reason);
    }
  }

  private accept(question: Question, awaited: boolean): Open {
    const { from, fromDesk, to } = question;
    if (fromDesk && from === to) throw new InputError(t('A desk cannot ask itself.'));
    const work = fromDesk ? this.delivery.workOf(from) : undefined;
    const before = (work && this.open.positions.get(work)) ?? newChain();
    if (work) this.open.positions.set(work, before);
    const position = nextInChain(before);
    if (!position) {
      this.emit('runaway', question);
      throw new Refusal(
        'This request has led to too many questions between desks, and the user has been told. Ask no more: report where things stand.',
      );
    }
    const askedIn = work && awaited ? this.placeOf(work) : undefined;
    const open = this.open.store(
      { ...question, askedIn },
      awaited,
      position,
      work?.message.subject,
    );
    if (work && awaited) this.outcomes.setAsker(open, work);
    return open;
  }

  private placeOf(work: Work): Exchange['askedIn'] {
    const { kind, isOneOff } = work.message;
    const answering = [...this.open.values()].find(({ receiver }) => receiver === work);
    const { id, conversation } = work;
    return { work: id, kind, conversation, isOneOff, answering: answering?.exchange.id };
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
        onSending: () => this.open.markSent(open, 'question'),
        onAddition: (text) => this.addToAnswer(open, text),
        onTaken: () =>
          this.open.update(open, { state: 'delivered', at: { delivered: Date.now() } }),
      });
      this.outcomes.setReceiver(open, work);
    } catch (error) {
      this.outcomes.conclude(open, failure(messageOf(error)));
    }
  }

  /** What the receiver says after its work is over follows the answer, and wakes nobody. */
  private addToAnswer(open: Open, text: string): void {
    const { id, from, fromDesk, to, answer } = open.exchange;
    if (answer === null) return;
    this.open.update(open, { answer: `${answer}\n\n${text}` });
    if (!fromDesk) return;
    const [who, what] = [to, text].map((words) => JSON.stringify(words));
    const news = `The desk ${who} has added this to its answer to ${id}: ${what}`;
    this.delivery.tellLater(from, news, open.asker?.work.conversation);
  }
}
