import type { Outcome } from '../../../core/desk/work';
import { isFinished } from '../blocks';
import type { Ticket } from '../ticket';
import { decide, troubleWith } from './decide';
import { recordAfter } from './record';
import {
  canStart,
  isCopy,
  isInHand,
  isUnreadable,
  noCounts,
  waitIn,
  type CheckRun,
  type Context,
  type Effect,
  type Purpose,
  type Step,
  type TicketEvent,
  type TicketState,
} from './state';

const maxDepth = 12;
const retryClaimAfterMs = 15_000;

/**
 * A ticket's state machine. It takes in what happened, and then `decide` looks at the state alone
 * to say what is to be done, so the order in which things happen makes no new cases.
 */
export function advance(state: TicketState, event: TicketEvent, context: Context): Step {
  const taken = takeIn(state, event, context);
  const decided = decide(taken.state, context);
  return { state: decided.state, effects: [...taken.effects, ...decided.effects] };
}

function takeIn(state: TicketState, event: TicketEvent, context: Context): Step {
  const { ticket, record, run, check } = state;
  const to = (changes: Partial<TicketState>, ...effects: Effect[]): Step => ({
    state: { ...state, ...changes },
    effects,
  });

  switch (event.type) {
    case 'file':
      return event.ticket ? edited(state, event.ticket, event.by, context) : removed(state);
    case 'found':
      // A ticket with a record may have moved on while no office was looking.
      if (record.started === undefined) return to({ trouble: undefined });
      return to({ trouble: undefined, record: recordAfter(record, ticket, context.computer) });
    case 'added': {
      const pause = event.isTooMany || event.depth > maxDepth ? 'runaway' : undefined;
      return to({ record: { ...record, depth: event.depth, pause } });
    }
    case 'start':
      if (!canStart(state, context)) return to({});
      return to({ run: { step: 'claiming', desk: event.desk, shown: ticket } });
    case 'route':
      return to({ routedBy: event.desk });
    case 'routing-ended':
      return routingEnded(state, event.outcome);
    case 'turn-ended':
      if (!run || run.step === 'stopping') return to({ run: undefined });
      return to({ run: { ...run, step: 'ended', outcome: event.outcome } });
    case 'halted':
      return stopRun({ ...state, counts: noCounts });
    case 'check-asked': {
      const command = ticket.check;
      if (check || (command === undefined && !context.hasWorktree?.(ticket))) return to({});
      const begun: CheckRun = { step: 'running', command, of: ticket, askedBy: event.by };
      return to({ check: begun }, { type: 'run-check', command });
    }
    case 'check-ended': {
      const { verdict } = event;
      return to({ check: check && verdict && { ...check, step: 'ended', verdict } });
    }
    case 'written':
      return written(state, event.purpose, event.ticket, context);
    case 'failed':
      return failed(state, event.purpose, event.reason);
    case 'retry':
      return to({ trouble: undefined });
    case 'allow': {
      const depth = record.pause === 'runaway' ? undefined : record.depth;
      return to({
        record: { ...record, pause: undefined, depth },
        isAllowed: true,
        counts: noCounts,
      });
    }
  }
}

/** Someone other than the office has changed the file. */
function edited(
  state: TicketState,
  ticket: Ticket,
  by: string | undefined,
  context: Context,
): Step {
  const before = state.ticket;
  if (isUnreadable(ticket)) return { state: { ...state, ticket }, effects: [] };
  const isMoved = ticket.status !== before.status || ticket.owner !== before.owner;
  const { pause } = state.record;
  const seen = sawFile(
    {
      ...state,
      record: { ...state.record, pause: isMoved && pause === 'taken-back' ? undefined : pause },
      isAllowed: state.isAllowed && !isMoved && ticket.started === before.started,
      routedBy: ticket.owner === null ? state.routedBy : undefined,
      trouble: undefined,
    },
    ticket,
    by,
    context,
  );
  const isCheckVoid = state.check !== undefined && !isCheckOf(state.check, ticket);
  const check = (isCheckVoid ? undefined : state.check) ?? checkDue(before, ticket, by, context);
  const effects: Effect[] = isCheckVoid ? [...seen.effects, { type: 'stop-check' }] : seen.effects;
  return { state: { ...seen.state, check }, effects };
}

function isCheckOf({ command, of }: CheckRun, { check, owner, status }: Ticket): boolean {
  return check === command && owner === of.owner && (status === of.status || status === 'done');
}

/** Moving a ticket from doing to done sets off its check, even if the edit takes the check out. */
function checkDue(
  before: Ticket,
  ticket: Ticket,
  by: string | undefined,
  context: Context,
): CheckRun | undefined {
  const command = ticket.check ?? before.check;
  const isMarkedDone = before.status === 'doing' && ticket.status === 'done' && by === undefined;
  if (!isMarkedDone || command === undefined) return undefined;
  // It is for the computer that runs the team, or did the work, to check.
  if (!context.isStarted && (before.claimedOn ?? context.computer) !== context.computer) {
    return undefined;
  }
  // A result that came with a pull is believed. An old one, or one that a desk may have typed, is not.
  const desk = context.deskOf(ticket.owner);
  const isBelieved =
    ticket.proof === 'verified' &&
    ticket.finished !== before.finished &&
    !(desk !== undefined && context.isAtWork(desk));
  return isBelieved ? undefined : { step: 'due', command, of: ticket };
}

/** What follows from any new version of the file. A desk whose ticket is taken from it is stopped. */
function sawFile(
  state: TicketState,
  ticket: Ticket,
  by: string | undefined,
  context: Context,
): Step {
  const { run } = state;
  const isUnderWay = run?.step === 'working' || run?.step === 'ended';
  const seen = isCopy(ticket, state.record, context)
    ? state.record
    : recordAfter(state.record, ticket, context.computer);
  // The run's work ends here, whichever version of the file it has come to be on.
  const record = isUnderWay && ticket.status !== 'doing' ? { ...seen, isOver: true } : seen;
  const counts = isFinished(ticket) ? noCounts : state.counts;
  const next: TicketState = { ...state, ticket, record, counts, isRemoved: undefined };
  if (!isUnderWay) return { state: next, effects: [] };

  const isKept = isInHand(ticket, run.desk, context) && !waitIn(next, context);
  if (isKept || run.isPassedOn || by === run.desk) {
    // One that was typed back into `doing` has no claim yet, and gets one with a run of its own.
    const isPassedOn = !isKept || (run.isPassedOn === true && ticket.claimedOn === undefined);
    return { state: { ...next, run: { ...run, isPassedOn } }, effects: [] };
  }
  // Left open with the same desk, it would be claimed again at once, and the move would be undone.
  const isPutBack = ticket.status === 'open' && context.deskOf(ticket.owner) === run.desk;
  return stopRun(isPutBack ? { ...next, record: { ...record, pause: 'taken-back' } } : next);
}

function removed(state: TicketState): Step {
  const gone = { ...state, isRemoved: true, check: undefined, routedBy: undefined };
  const stopped = stopRun({ ...gone, trouble: undefined });
  return state.check
    ? { ...stopped, effects: [...stopped.effects, { type: 'stop-check' }] }
    : stopped;
}

function stopRun(state: TicketState): Step {
  const { run } = state;
  if (run?.step === 'claiming' || run?.step === 'ended') {
    return { state: { ...state, run: undefined }, effects: [] };
  }
  if (run?.step !== 'working' || run.isPassedOn) return { state, effects: [] };
  return {
    state: { ...state, run: { ...run, step: 'stopping' } },
    effects: [{ type: 'stop-turn' }],
  };
}

function written(state: TicketState, purpose: Purpose, ticket: Ticket, context: Context): Step {
  const { run, check, counts } = state;
  if (purpose === 'claim' && run) {
    const before = state.ticket;
    const letter = before.status === 'doing' || before.started !== undefined ? 'resume' : 'ticket';
    return {
      state: {
        ...state,
        ticket,
        record: { depth: state.record.depth, started: ticket.started, isOver: false },
        run: { ...run, step: 'working', shown: ticket },
        counts: { ...counts, starts: counts.starts + 1, routings: 0 },
        isAllowed: undefined,
      },
      effects: [{ type: 'tell', desk: run.desk, letter }],
    };
  }
  if (purpose === 'await-check' && check) {
    const seen = sawFile(state, ticket, undefined, context);
    return {
      state: { ...seen.state, check: { ...check, step: 'running', of: ticket } },
      effects: [...seen.effects, { type: 'run-check', command: check.command }],
    };
  }
  if (purpose === 'record-check') {
    return sawFile({ ...state, check: undefined }, ticket, check?.askedBy, context);
  }
  if (purpose === 'hand-to-user') {
    return sawFile({ ...state, run: undefined, counts: noCounts }, ticket, undefined, context);
  }
  const released = sawFile({ ...state, run: undefined }, ticket, undefined, context);
  if (run?.step !== 'ended' || run.outcome.ok) return released;
  // A desk that fails is no fault of the ticket's.
  const uncounted = { ...released.state, counts: { ...counts, starts: counts.starts - 1 } };
  return troubleWith(run.desk, run.outcome, uncounted);
}

function failed(state: TicketState, purpose: Purpose, reason: string): Step {
  const { run } = state;
  const isInTurn = run?.step === 'working' || run?.step === 'stopping';
  return {
    state: {
      ...state,
      run: isInTurn ? run : undefined,
      check: undefined,
      trouble: { cause: 'error', reason },
    },
    // Only what costs nothing is tried again by itself.
    effects: purpose === 'claim' ? [{ type: 'retry-later', afterMs: retryClaimAfterMs }] : [],
  };
}

function routingEnded(state: TicketState, outcome: Outcome): Step {
  const { routedBy: chief, counts } = state;
  const next = { ...state, routedBy: undefined };
  if (chief === undefined) return { state, effects: [] };
  if (!outcome.ok) return troubleWith(chief, outcome, next);
  return { state: { ...next, counts: { ...counts, routings: counts.routings + 1 } }, effects: [] };
}
