import { t } from '@vscode/l10n';
import { InputError, Refusal } from '../../../base/errors';
import type { Office } from '../../../core/office/office';
import { user, type Call } from '../../../core/operation';
import { changesIn } from '../../changes';
import { Board } from '../board';
import { requestOf } from '../edit-ticket';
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
} from '../operations/tickets';
import { changedText, takenBackText } from '../prompts';
import { rowOf } from '../ticket';
import type { Decide } from '../write';
import type { Tickets, Tracked } from './tickets';

/** In the office, what callers do to tickets goes through their state machines. */
export function handleTicketOperations(office: Office, board: LiveBoard, tickets: Tickets): void {
  const { operations, folder } = office;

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
  function edit(tracked: Tracked, desk: string | undefined, decide: Decide): Promise<void> {
    return tickets.edit(tracked, desk, (ticket, current) => {
      if (desk && isTakenFrom(desk, { ...tracked.state, ticket }, tickets.context)) {
        throw new Refusal(takenBackText(ticket));
      }
      return decide(ticket, current);
    });
  }

  /** Refuses once if what the ticket asks for has changed since the desk was told. */
  async function refuseIfOutdated(tracked: Tracked, desk: string | undefined): Promise<void> {
    const { run, ticket } = tracked.state;
    if (!run || run.desk !== desk || run.step === 'stopping') return;
    if (requestOf(ticket, desk) === requestOf(run.shown, desk)) return;
    await tickets.apply(tracked, { type: 'shown' });
    throw new Refusal(changedText(ticket));
  }

  operations.handle(addTicket, async (input, call) => {
    const added = await addTicket.run(input, call);
    // Taken in now, while its author is still on the work that led to it.
    await tickets.inTurn(() => tickets.reread(added.file));
    return added;
  });

  operations.handle(updateTicket, ({ id, ...input }, call) =>
    tickets.inTurn(async () => {
      const tracked = await find(id, deskOf(call));
      await edit(tracked, deskOf(call), updating(input, call));
      return rowNow(tracked.state.ticket, folder);
    }),
  );

  operations.handle(finishTicket, async ({ id, nextSteps = [], ...report }, call) => {
    const [actor, desk] = [actorOf(call), deskOf(call)];
    if (actor.rank !== 'user' && !report.evidence.trim()) {
      throw new InputError(t('Give the evidence that it is done.'));
    }
    const steps = nextSteps.map(({ title, due }) => ({
      title,
      due: due ? dayNamed(due) : undefined,
    }));
    const { finished } = await tickets.inTurn(async () => {
      const tracked = await find(id, desk);
      await refuseIfOutdated(tracked, desk);
      if (tracked.state.check) return { finished: finishOf(tracked) };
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
      return { finished: finishOf(tracked, call.signal) };
    });
    return finished;
  });

  // The desk reads the comment in the ticket's log, when it is given the ticket again.
  changesIn(office).reopenTicket = async (id, comment) => {
    const [ticket] = new Board(folder).lookUp(id);
    if (!ticket || ticket.status === 'doing') return false;
    const note = `${t('Asked for changes:')} ${comment}`;
    await operations.call(updateTicket, { id, status: 'open', note }, { caller: user });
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
