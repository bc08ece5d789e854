import type { Outcome } from '../../../core/desk/work';
import type { Lookup } from '../blocks';
import type { MergeVerdict } from '../isolation';
import type { Children } from '../goals';
import type { Change, CheckResult } from '../lifecycle';
import type { Ticket } from '../ticket';
import { waitOf, type TicketRecord, type Wait } from './record';

/** All that the office knows of one ticket. Only `advance` makes the next one. */
export interface TicketState {
  /** As its file was last seen. */
  ticket: Ticket;
  isRemoved?: boolean;
  /** The part that outlasts the office. */
  record: TicketRecord;
  run?: TicketRun;
  check?: CheckRun;
  /** The chief, while it is being asked to give the ticket an owner. */
  routedBy?: string;
  trouble?: Trouble;
  /** The user wants this version of the file worked on, whatever the record says against it. */
  isAllowed?: boolean;
  counts: Counts;
}

/** What has been tried since the ticket was last finished or put to the user. */
export interface Counts {
  starts: number;
  routings: number;
  failures: number;
}

/** One desk's work on the ticket, from the claim to its last turn. */
export type TicketRun = RunFacts &
  (
    | { step: 'claiming' }
    | { step: 'working' }
    /** The ticket was taken from the desk, whose turn has yet to end. */
    | { step: 'stopping' }
    | { step: 'ended'; outcome: Outcome }
  );

interface RunFacts {
  desk: string;
  /** The ticket as it was when the desk's turn began. */
  shown: Ticket;
  /** The desk itself finished the ticket or passed it on, so its turn may end in peace. */
  isPassedOn?: boolean;
  isReminded?: boolean;
  isResumed?: boolean;
}

/** One run of the ticket's check. `due` comes first where the ticket was marked done by hand. */
export type CheckRun = CheckFacts &
  ({ step: 'due' } | { step: 'running' } | { step: 'ended'; verdict: CheckVerdict });

interface CheckFacts {
  /** Without one, the ticket's worktree is only merged. */
  command: string | undefined;
  /** The ticket as it was when the check began. */
  of: Ticket;
  /** The desk that asked for it, if one did. */
  askedBy?: string;
}

export type CheckVerdict = CheckResult | { refusal: string } | MergeVerdict;

/** Why the ticket does not go on. Trouble with a desk also holds up that desk's other tickets. */
export type Trouble =
  | { cause: 'stopped' | 'failed'; desk: string; reason: string }
  | { cause: 'error'; desk?: undefined; reason: string };

/** What a write is for. It comes back with the write's result. */
export type Purpose = 'claim' | 'await-check' | 'record-check' | 'release' | 'hand-to-user';

export type TicketEvent =
  /** The file as it is now. `by` is the desk whose tool changed it. */
  | { type: 'file'; ticket: Ticket | undefined; by?: string }
  /** The office has opened, or the team was started, or the file is new to it. */
  | { type: 'found' }
  /** A desk has just added it: the `depth`th in a chain, or one too many for the hour. */
  | { type: 'added'; depth: number; isTooMany: boolean }
  | { type: 'start' | 'route'; desk: string }
  | { type: 'turn-ended' | 'routing-ended'; outcome: Outcome }
  /** It, or a goal above it, has been paused or dropped. */
  | { type: 'halted' }
  | { type: 'check-asked'; by?: string }
  /** With no verdict, it was called off. */
  | { type: 'check-ended'; verdict?: CheckVerdict }
  | { type: 'written'; purpose: Purpose; ticket: Ticket }
  | { type: 'failed'; purpose: Purpose; reason: string }
  /** Its trouble may be over. */
  | { type: 'retry' }
  /** The user says to go on with it. */
  | { type: 'allow' };

export type Letter = 'ticket' | 'resume' | 'reminder';

export type Effect =
  /** Only if the file is still as the state has it. Gives `written`, `failed` or else `file`. */
  | { type: 'write'; purpose: Purpose; change: Change }
  /** Gives `turn-ended`. */
  | { type: 'tell'; desk: string; letter: Letter }
  | { type: 'stop-turn' }
  /** Gives `check-ended`. */
  | { type: 'run-check'; command: string | undefined }
  | { type: 'stop-check' }
  /** Gives `retry`, if the trouble is still there. */
  | { type: 'retry-later'; afterMs: number };

/** What the machine may ask of the world. */
export interface Context {
  now: number;
  /** What `claimed_on` says of a ticket that was claimed here. */
  computer: string;
  /** Whether desks may be woken. */
  isStarted: boolean;
  isTrusted: boolean;
  chief: string | undefined;
  lookUp: Lookup;
  childrenOf: Children;
  /** The desk that an owner's name means. */
  deskOf(owner: string | null): string | undefined;
  isAtWork(desk: string): boolean;
  /** Whether finishing the ticket means merging its work. */
  hasWorktree?(ticket: Ticket): boolean;
}

export interface Step {
  state: TicketState;
  effects: Effect[];
}

export const noCounts: Counts = { starts: 0, routings: 0, failures: 0 };

export function firstState(ticket: Ticket, record: TicketRecord): TicketState {
  return { ticket, record, counts: noCounts };
}

/** What the ticket waits for the user's word on, if anything. */
export function waitIn(state: TicketState, context: Context): Wait | 'copy' | undefined {
  const { ticket, record, isAllowed } = state;
  if (isCopy(ticket, record, context)) return 'copy';
  return isAllowed ? undefined : waitOf(ticket, record, context.computer);
}

/** A ticket that was copied after its work began, as to make the next one from it. */
export function isCopy(ticket: Ticket, record: TicketRecord, { lookUp }: Context): boolean {
  const { id, file, started } = ticket;
  if (started === undefined || record.started !== undefined) return false;
  return lookUp(id).some((other) => other.file !== file && (other.started ?? 0) >= started);
}

/** The file may be in the middle of a save, so nothing is concluded from it. */
export function isUnreadable({ problem, parked, owner, body }: Ticket): boolean {
  return problem !== undefined || (parked === true && owner === null && body.trim() === '');
}

export function canStart(state: TicketState, context: Context): boolean {
  const { run, check, routedBy, trouble, isRemoved } = state;
  return !(run ?? check ?? routedBy ?? trouble ?? isRemoved ?? waitIn(state, context));
}

/** Whether the ticket is this desk's to work on now. */
export function isInHand(ticket: Ticket, desk: string, context: Context): boolean {
  const { status, parked, owner, claimedOn = context.computer } = ticket;
  return (
    status === 'doing' &&
    !parked &&
    claimedOn === context.computer &&
    context.deskOf(owner) === desk
  );
}

/** Whether someone else has moved the ticket since this desk was given it. */
export function isTakenFrom(desk: string, { run, ticket }: TicketState, context: Context): boolean {
  if (run?.desk !== desk || run.isPassedOn) return false;
  return run.step === 'stopping' || !isInHand(ticket, desk, context);
}
