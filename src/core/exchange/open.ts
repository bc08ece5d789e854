import { randomBytes } from 'node:crypto';
import type { Continuation, Work } from '../desk/work';
import type { ChainPosition } from './chain';
import type { AskResult, Exchange } from './exchange';
import { changed, type Change, type ExchangeLog, type StoredExchange } from './records';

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

export interface Open {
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

/** The open exchanges by id. Each step is stored before anyone hears of it. */
export class OpenExchanges extends Map<string, Open> {
  /** Where each piece of work stands in its chain of questions. */
  readonly positions = new WeakMap<Work, ChainPosition>();

  constructor(
    private readonly log: ExchangeLog,
    private readonly onChange: (exchange: Exchange) => void,
  ) {
    super();
  }

  list(): StoredExchange[] {
    return [...this.values()].map(({ exchange }) => exchange);
  }

  store(asked: Question, awaited: boolean, position: ChainPosition, subject?: string): Open {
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
    this.set(exchange.id, open);
    this.onChange(exchange);
    return open;
  }

  /** Throws if it cannot be stored, and then the prompt does not go. */
  markSent(open: Open, sent: Change['sent']): void {
    this.log.append(open.exchange.id, { sent });
    open.exchange = changed(open.exchange, { sent });
  }

  update(open: Pick<Open, 'exchange'>, change: Change): void {
    open.exchange = changed(open.exchange, change);
    // With a full disk the answer is still worth handing over.
    this.log.appendWhenAble(open.exchange.id, change);
    this.onChange(open.exchange);
  }
}

export function answered(answer: string): Change {
  return { state: 'answered', answer, at: { answered: Date.now() } };
}

export function failure(reason: string): Change {
  return { state: 'failed', reason, at: { failed: Date.now() } };
}
