import { t } from '@vscode/l10n';
import type { Outcome, Prompt, Work } from '../desk/work';
import type { Delivery } from './delivery';
import { isUnanswered, type Exchange } from './exchange';
import { lateAnswer, missedAnswer } from './notes';
import { answered, failure, type Open, type OpenExchanges } from './open';
import type { Change } from './records';
import { heldUpByUser } from './user';

interface Listener {
  changed(exchange: Exchange): void;
  lost(exchange: Exchange): void;
  resumeOneOff(desk: string, conversation: string, prompt: Prompt): boolean;
}

/** Ends each exchange with its answer or its failure, and brings that to the asker exactly once. */
export class Outcomes {
  /** Work that had to be opened again for the user's answer, with its desk. */
  readonly reopened = new Map<Work, string>();
  /** Answers on their way back, with the tool call that carries each. One call may carry several. */
  private readonly returning = new Map<Open, string>();

  constructor(
    private readonly open: OpenExchanges,
    private readonly delivery: Delivery,
    private readonly listener: Listener,
  ) {}

  setAsker(open: Open, work: Work): void {
    open.asker = { work, continuation: work.keepOpen() };
    void work.outcome.then((outcome) => this.askerEnded(open, outcome));
  }

  setReceiver(open: Open, work: Work): void {
    open.receiver = work;
    this.open.positions.set(work, open.position);
    void work.outcome.then((outcome) => this.receiverEnded(open, outcome));
  }

  conclude(open: Open, change: Change): void {
    const { waiter } = open;
    open.waiter = undefined;
    this.open.update(open, change);
    const { id, to, answer, reason = '', stopped, fromDesk, awaited } = open.exchange;
    if (!waiter) {
      const isUnheard = answer === null && !(fromDesk && awaited) && !stopped;
      if (isUnheard) this.listener.lost(open.exchange);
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

  stopWaiting(open: Open, reason: string): void {
    const { waiter, exchange } = open;
    if (!waiter) return;
    open.waiter = undefined;
    waiter.resolve({ id: exchange.id, to: exchange.to, status: 'pending', reason });
    this.listener.changed(exchange);
  }

  /** Brings the outcome to an asker that is no longer waiting, as a message. */
  returnLate(open: Open): void {
    const { from, fromDesk, awaited, sent, askedIn } = open.exchange;
    if (!fromDesk || !awaited || sent === 'answer') return this.close(open);
    // No new work begins just to hear that the user has stopped the receiver.
    if (open.exchange.stopped && open.asker?.work.isOver !== false) return this.close(open);
    const prompt = {
      ...lateAnswer(open.exchange),
      onSending: () => this.open.markSent(open, 'answer'),
      onTaken: () => this.returned(open),
    };
    if (open.asker && !open.asker.work.isOver) return open.asker.continuation.resume(prompt);
    try {
      const { isOneOff, conversation = '' } = askedIn ?? {};
      if (!(isOneOff && this.listener.resumeOneOff(from, conversation, prompt)))
        this.reopen(open, prompt);
    } catch {
      // The asker is no longer on the team, or the office is closing. The answer stays stored.
      this.close(open);
    }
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

  private receiverEnded(open: Open, outcome: Outcome): void {
    const { exchange } = open;
    if (!isUnanswered(exchange)) return;
    if (outcome.ok) {
      const isSilent = exchange.awaited && outcome.text.trim() === '';
      const silence = t('{0} ended its turn without an answer.', exchange.to);
      this.conclude(open, isSilent ? failure(silence) : answered(outcome.text));
    } else if (
      outcome.cause === 'closed' &&
      (!exchange.sent || heldUpByUser(this.open.list()).has(exchange))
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
    if (outcome.cause === 'stopped') this.open.update(open, { awaited: false });
    if (!isUnanswered(open.exchange) && outcome.cause !== 'closed') this.returnLate(open);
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
    this.open.positions.set(work, open.position);
    if (isAfterUser) this.reopened.set(work, from);
    void work.outcome.then((outcome) => {
      this.reopened.delete(work);
      // No process was handed it, as when none could start.
      if (!outcome.ok && outcome.cause === 'failed' && open.exchange.sent !== 'answer')
        this.delivery.tellLater(from, missedAnswer(open.exchange), conversation);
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
      this.open.update(open, { state: 'returned', at: { returned: Date.now() } });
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
    if (this.open.list().some(({ askedIn }) => askedIn?.answering === id)) return;
    const reason = last.reason ?? t('{0} was stopped.', last.from);
    this.conclude(open, { ...failure(reason), stopped: true });
  }
}
