import { t } from '@vscode/l10n';
import type { Outcome } from '../../../core/desk/work';
import { gist } from '../../../base/excerpt';
import { blockOf, haltOf, isReady } from '../blocks';
import { isDue, openChildren } from '../goals';
import {
  afterCheck,
  awaitCheck,
  blockUntil,
  claim,
  handToUser,
  release,
  takeUp,
  type Change,
} from '../lifecycle';
import { afterMerge, backToDesk } from './merge';
import {
  isInHand,
  isUnreadable,
  noCounts,
  waitIn,
  type CheckRun,
  type Context,
  type Purpose,
  type Step,
  type TicketRun,
  type TicketState,
} from './state';

/** Desks that pass a ticket round, or put it back each time, would otherwise never stop. */
const maxStarts = 8;
const maxRoutings = 2;
const firstRetryMs = 30_000;
const longestRetryMs = 6 * 3_600_000;

/** What is to be done next in this state. It asks for a write again until that is reported. */
export function decide(state: TicketState, context: Context): Step {
  const { ticket, run, check, counts, trouble, isRemoved } = state;
  const isTrustedNow =
    ticket.status === 'blocked' && ticket.blockedUntil === 'trust' && context.isTrusted;
  const isPending =
    (ticket.proof === 'pending' || isTrustedNow) && context.isStarted && !trouble && !isRemoved;
  if (check) return decideCheck(state, check, context);
  if (isPending && ticket.check !== undefined) {
    const due: CheckRun = { step: 'due', command: ticket.check, of: ticket };
    return decideCheck({ ...state, check: due }, due, context);
  }
  if (run?.step === 'claiming') return decideClaim(state, run, context);
  if (run?.step === 'ended') return decideAfterTurn(state, run, run.outcome, context);
  if (counts.routings < maxRoutings || trouble || isRemoved) return rest(state);

  if (ticket.owner !== null || !isReady(ticket, context.lookUp)) {
    return rest({ ...state, counts: noCounts });
  }
  const why = t('{0} gave it no owner.', context.chief ?? '');
  return write(state, 'hand-to-user', blockUntil(ticket, 'owner', why, context.now));
}

/** A desk that was stopped waits to be used again. One that failed is also tried, ever less often. */
export function troubleWith(
  desk: string,
  { cause, reason }: Extract<Outcome, { ok: false }>,
  state: TicketState,
): Step {
  if (cause === 'closed') return rest(state);
  const trouble = { cause, desk, reason };
  if (cause === 'stopped') return rest({ ...state, trouble });
  const { failures } = state.counts;
  return {
    state: { ...state, trouble, counts: { ...state.counts, failures: failures + 1 } },
    effects: [{ type: 'retry-later', afterMs: retryAfterMs(failures) }],
  };
}

export function retryAfterMs(failures: number): number {
  return Math.min(firstRetryMs * 4 ** failures, longestRetryMs);
}

/** The one way to a verified ticket, whether a desk finished it or someone marked it done. */
function decideCheck(state: TicketState, check: CheckRun, { now, isTrusted }: Context): Step {
  const { ticket } = state;
  if (check.step === 'running') return rest(state);
  if (isUnreadable(ticket)) return rest({ ...state, check: undefined });
  if (check.step === 'due') {
    return write(state, 'await-check', awaitCheck(ticket, check.command ?? '', now));
  }
  const { verdict } = check;
  if ('merge' in verdict) return write(state, 'record-check', afterMerge(ticket, verdict, now));
  if (!('refusal' in verdict)) {
    return write(state, 'record-check', backToDesk(ticket, afterCheck(ticket, verdict, now)));
  }
  const why = t('Its check was not run. {0}', verdict.refusal);
  const change = isTrusted ? handToUser(ticket, why, now) : blockUntil(ticket, 'trust', why, now);
  return write(state, 'record-check', change);
}

function decideClaim(state: TicketState, { desk }: TicketRun, context: Context): Step {
  const { ticket, counts, isAllowed } = state;
  const { now, computer, lookUp } = context;
  const isBegun = ticket.status === 'doing';
  const isOwn = context.deskOf(ticket.owner) === desk;
  if (!isOwn || waitIn(state, context) || !isDue(ticket, lookUp, context.childrenOf)) {
    return rest({ ...state, run: undefined });
  }
  if (counts.starts >= maxStarts) {
    const why = t('It was started {0} times without being finished.', maxStarts);
    return write(state, 'hand-to-user', handToUser(ticket, why, now));
  }
  const change = isBegun
    ? takeUp(ticket, isAllowed === true || ticket.claimedOn !== computer, now)
    : claim(ticket, ticket.owner ?? desk, lookUp, now);
  return write(state, 'claim', change);
}

function decideAfterTurn(
  state: TicketState,
  run: TicketRun,
  outcome: Outcome,
  context: Context,
): Step {
  const { ticket } = state;
  const { desk } = run;
  const leave = rest({ ...state, run: undefined });
  const isClosing = !outcome.ok && outcome.cause === 'closed';
  // A closed office leaves the claim, and the next one resumes it.
  if (isClosing || run.isPassedOn || state.isRemoved || !isInHand(ticket, desk, context)) {
    return leave;
  }
  const tell = (letter: 'resume' | 'reminder', tried: Partial<TicketRun>): Step => {
    const { isReminded, isResumed } = { ...run, ...tried };
    const next: TicketRun = { step: 'working', desk, shown: ticket, isReminded, isResumed };
    if (!context.isStarted) return leave;
    return { state: { ...state, run: next }, effects: [{ type: 'tell', desk, letter }] };
  };

  if (!outcome.ok) {
    if (outcome.cause === 'failed' && !run.isResumed) return tell('resume', { isResumed: true });
    return write(state, 'release', release(t('Released from {0}. {1}', desk, outcome.reason)));
  }
  // It stays the desk's, and is resumed once the pause or its children have ended.
  if (haltOf(ticket, context.lookUp) ?? openChildren(ticket, context.childrenOf)[0]) return leave;
  const block = blockOf(ticket, context.lookUp);
  if (block) return write(state, 'release', release(block.why));
  // A desk that has run into a failed check since it was last told is trying, so it may go on.
  const hasTried = (ticket.checkFailures ?? 0) > (run.shown.checkFailures ?? 0);
  if (!run.isReminded || hasTried) return tell('reminder', { isReminded: true });
  const why = whyUnfinished(desk, outcome.text);
  return write(state, 'hand-to-user', handToUser(ticket, why, context.now, outcome.text));
}

/** Its last words are often a question to the user. */
function whyUnfinished(desk: string, lastWords: string): string {
  const why = t('{0} stopped twice without finishing it.', desk);
  return lastWords.trim() ? `${why} ${t('It said: {0}', gist(lastWords, 300))}` : why;
}

function write(state: TicketState, purpose: Purpose, change: Change): Step {
  return { state, effects: [{ type: 'write', purpose, change }] };
}

function rest(state: TicketState): Step {
  return { state, effects: [] };
}
