import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import type * as z from 'zod';
import { InputError, messageOf, Refusal } from '../../../base/errors';
import { firstFew } from '../../../base/excerpt';
import type { Work } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';
import type { OfficeCall } from '../../../core/office/operation-registry';
import { user, type Call } from '../../../core/operation';
import { findDesk } from '../../../core/team/names';
import { changesIn } from '../../changes';
import { goalsAbove, haltOf } from '../blocks';
import { Board } from '../board';
import { openChildren } from '../goals';
import { finish, type CheckResult } from '../lifecycle';
import type { LiveBoard } from '../live-board';
import { isTakenFrom, type CheckVerdict } from '../machine/state';
import { addNextSteps } from '../next-steps';
import {
  actorOf,
  addTicket,
  dayNamed,
  finishTicket,
  proveTicket,
  rowNow,
  updateTicket,
  updating,
  type Finish,
  type HandoffLines,
} from '../operations/tickets';
import { changedText, childrenOpenText, maxFilesNamed, takenBackText } from '../prompts';
import { rowOf, theUser } from '../ticket';
import type { Decide } from '../write';
import type { Steering } from './steering';
import type { Tickets, Tracked } from './tickets';

/** What a desk said with a finish that failed, and what was asked of it then. */
interface Try {
  desk: string;
  request: string[];
  summary?: string;
  lines: HandoffLines;
}

/** In the office, what callers do to tickets goes through their state machines. */
export function handleTicketOperations(
  office: Office,
  board: LiveBoard,
  tickets: Tickets,
  steering: Steering,
): void {
  const { operations, folder } = office;
  const lastTries = new WeakMap<Tracked, Try>();

  /** A desk need not say again what it said with a finish that failed, unless more is asked now. */
  function lastTryAt(tracked: Tracked, desk: string | undefined): Try | undefined {
    const last = lastTries.get(tracked);
    if (desk === undefined || last?.desk !== desk) return undefined;
    const request = steering.requestOf(tracked.state.ticket, desk);
    return isDeepStrictEqual(last.request, request) ? last : undefined;
  }

  /** To a desk, its own ticket's id means that ticket, even if the id has come to be repeated. */
  async function find(id: string, desk?: string): Promise<Tracked> {
    const own = tickets
      .all()
      .find(({ state }) => desk && state.run?.desk === desk && state.ticket.id === id);
    if (own) await tickets.reread(own.state.ticket.file);
    if (own?.state.ticket.id === id && !own.state.isRemoved) return own;
    if (board.problem !== undefined) board.rescan();
    const { file } = new Board(folder).require(id);
    const tracked = await tickets.reread(file);
    if (tracked) return tracked;
    throw new Refusal(t('{0} has just been removed.', file));
  }

  /** The user's move stands, even if the desk's call comes before the desk could be stopped. */
  async function edit(tracked: Tracked, desk: string | undefined, decide: Decide): Promise<void> {
    await tickets.edit(tracked, desk, (ticket, current) => {
      if (desk && isTakenFrom(desk, { ...tracked.state, ticket }, tickets.context)) {
        throw new Refusal(takenBackText(ticket));
      }
      return decide(ticket, current);
    });
    markOwnDoing(tracked, desk);
  }

  function markOwnDoing({ state }: Tracked, desk: string | undefined): void {
    if (desk !== undefined) tickets.handouts.markOwnDoing(state.ticket, office.roster.desk(desk));
  }

  /** Refuses a goal that the team is still on, and, once, a ticket whose changes the desk has not read. */
  async function refuseIfEarly(tracked: Tracked, desk: string): Promise<void> {
    const { run, ticket } = tracked.state;
    if (run?.step === 'stopping') return;
    for (const goal of goalsAbove(ticket, board.lookUp)) await tickets.reread(goal.file);
    const open = openChildren(ticket, board.childrenOf).filter(({ owner }) => owner !== theUser);
    if (open.length > 0) throw new Refusal(childrenOpenText(open));
    const unread = ticket.status === 'doing' && steering.takeUnread(tracked, desk);
    if (unread) throw new Refusal(changedText(unread));
  }

  /** Whether this work has blocked its own ticket, or has found an owner for all that it was to route. */
  function leavesNothingToDo(work: Work, { turn, state }: Tracked): boolean {
    const { card } = work.message;
    if (card?.kind !== 'routing') return turn?.work === work && state.ticket.status === 'blocked';
    return (card.items ?? []).every(({ ticket = '' }) => tickets.in(ticket)?.state.ticket.owner);
  }

  operations.handle(addTicket, async (input, call) => {
    const added = await addTicket.run(input, call);
    // Taken in now, while its author is still on the work that led to it.
    await tickets.inTurn(() => tickets.reread(added.file));
    const isForTeam = deskOf(call) !== undefined && added.owner !== theUser;
    const { isStarted, runningOn } = office.lifetime;
    return isForTeam && !isStarted && runningOn === undefined
      ? { ...added, waitsForStart: true }
      : added;
  });

  operations.handle(updateTicket, ({ id, ...input }, call) =>
    tickets.inTurn(async () => {
      const tracked = await find(id, deskOf(call));
      const desk = deskOf(call);
      await steering.asOwnChange(desk, () => edit(tracked, desk, updating(input, call)));
      const live = desk === undefined ? undefined : office.roster.desk(desk);
      const work = live?.work;
      if (work && input.paused) steering.pausers.add(work);
      if (work && leavesNothingToDo(work, tracked))
        live.endTurnAfter(call.toolCallId, tracked.state.ticket.blockedReason);
      return rowNow(tracked.state.ticket, folder);
    }),
  );

  operations.handle(finishTicket, (input, call) =>
    tryToFinish(input, call).catch(async (error: unknown) => {
      // A desk that tries again often sends only what it has mended.
      const { prohibitions = [], lessons = [] } = input;
      if (deskOf(call) !== undefined && prohibitions.length + lessons.length > 0)
        await tickets.remember?.({ prohibitions, lessons }, call).catch(console.error);
      throw error;
    }),
  );

  async function tryToFinish(
    input: z.output<typeof finishTicket.input>,
    call: OfficeCall,
  ): Promise<Finish> {
    const { id, nextSteps = [], evidence, summary, ...lines } = input;
    const [actor, desk] = [actorOf(call), deskOf(call)];
    if (actor.rank !== 'user' && !evidence.trim()) {
      throw new InputError(t('Give the evidence that it is done.'));
    }
    const steps = nextSteps.map(({ title, due }) => ({
      title,
      due: due ? dayNamed(due) : undefined,
    }));
    const live = desk === undefined ? undefined : office.roster.desk(desk);
    let isItsWork = false as boolean;
    const { finished, tracked, last, request } = await tickets.inTurn(async () => {
      const tracked = await find(id, desk);
      isItsWork = live?.work !== undefined && tracked.turn?.work === live.work;
      if (desk !== undefined) await refuseIfEarly(tracked, desk);
      const last = lastTryAt(tracked, desk);
      const request = steering.requestOf(tracked.state.ticket, actor.name);
      if (tracked.state.check) return { tracked, last, request, finished: finishOf(tracked) };
      const report = { evidence, summary: summary ?? last?.summary };
      await edit(tracked, desk, (ticket, { lookUp }) =>
        finish(ticket, actor, report, lookUp, Date.now(), tickets.isolation?.has(ticket)),
      );
      const added = addNextSteps(
        new Board(folder),
        board.tickets,
        tracked.state.ticket,
        steps,
        actor.name,
      );
      board.refresh(added.map(({ file }) => file));
      await tickets.apply(tracked, { type: 'check-asked', by: desk });
      const finished = finishOf(tracked, call.signal);
      return {
        tracked,
        last,
        request,
        finished: finished.finally(() => markOwnDoing(tracked, desk)),
      };
    });
    const result = await finished;
    if (!live) return result;
    const given = { ...last?.lines, ...lines };
    const { done = [], inProgress = [], ...lasting } = given;
    // Rules and lessons hold whatever the check says. The rest is true only once it passes.
    const isTriedAgain = result.ticket.status === 'doing';
    if (isTriedAgain) {
      const said = { summary: result.ticket.summary, lines: { done, inProgress } };
      lastTries.set(tracked, { desk: live.name, request, ...said });
    } else lastTries.delete(tracked);
    const hasFailed = result.check?.passed === false;
    if (isTriedAgain && Object.values(lasting).flat().length === 0) return result;
    const handoffFault = await tickets
      .remember?.(isTriedAgain ? lasting : { ...given, ...(hasFailed && { done: [] }) }, call)
      .then(() => undefined, messageOf);
    if (handoffFault !== undefined) return { ...result, handoffFault };
    if (isItsWork && result.ticket.status === 'done')
      live.endTurnAfter(call.toolCallId, summary ?? evidence);
    return result;
  }

  // The desk reads the comment in the ticket's log, when it is given the ticket again.
  changesIn(office).reopenTicket = async (id, { desk, files }, comment) => {
    board.rescan();
    const [ticket] = board.lookUp(id);
    const isBegun = ticket?.status === 'doing';
    if (!ticket || (isBegun && !haltOf(ticket, board.lookUp))) return false;
    const paths = files.map(({ path }) => path);
    const named = firstFew(paths, maxFilesNamed).join(', ');
    const note = `${t('Asked for changes to {0}:', named)} ${comment}`;
    // Its owner may have left the team since. With no owner, the chief finds one.
    const owner = findDesk(office.team, ticket.owner ?? desk) ?? findDesk(office.team, desk);
    const reopened = isBegun ? {} : { status: 'open', owner: owner?.name ?? '' };
    await operations.call(updateTicket, { id, note, ...reopened }, { caller: user });
    return true;
  };

  operations.handle(proveTicket, async ({ id }) => {
    const { finished } = await tickets.inTurn(async () => {
      const tracked = await find(id);
      if (tracked.state.ticket.proof === 'pending')
        await tickets.apply(tracked, { type: 'check-asked' });
      return { finished: finishOf(tracked) };
    });
    return finished;
  });
}

/** How the ticket stands once the check that is under way, if any, has ended. `signal` calls it off. */
async function finishOf(tracked: Tracked, signal?: AbortSignal): Promise<Finish> {
  const check = tracked.state.check && tracked.check;
  if (!check) return { ticket: rowOf(tracked.state.ticket) };
  const callOff = (): void => check.stop.abort(signal?.reason);
  if (signal?.aborted) callOff();
  signal?.addEventListener('abort', callOff);
  const verdict = await check.verdict.finally(() => signal?.removeEventListener('abort', callOff));
  const { ticket, trouble } = tracked.state;
  if (trouble?.cause === 'error') throw new Refusal(trouble.reason);
  return { ticket: rowOf(ticket), check: resultOf(verdict) };
}

function resultOf(verdict: CheckVerdict): CheckResult | undefined {
  if ('passed' in verdict) return verdict;
  return 'refusal' in verdict ? undefined : verdict.check;
}

function deskOf({ caller }: Call): string | undefined {
  return caller.kind === 'desk' ? caller.name : undefined;
}
