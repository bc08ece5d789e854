import { t } from '@vscode/l10n';
import * as z from 'zod';
import { dayOf, type Day } from '../../../base/day';
import { InputError, Refusal } from '../../../base/errors';
import { Board } from '../board';
import { dayIn, oneLine } from '../fields';
import { byUrgency, findCycles, blockOf, goalsAbove, maxGoalDepth } from '../blocks';
import { claim, reply, revise, type Actor, type CheckResult, type Revision } from '../lifecycle';
import { progressOf } from '../goals';
import { rowsOf } from '../standing';
import { rowOf, theUser, type Card, type Row } from '../ticket';
import { fold, isClosed, priorityOf, statuses, statusOf, type Priority } from '../vocabulary';
import { changeTicket, createTicket, type Decide } from '../write';
import { chiefOf, findDesk, nearMatch, requireDesk } from '../../../core/team/names';
import { loadTeam } from '../../../core/team/team';
import {
  anyone,
  callerName,
  fileOperation,
  officeOperation,
  onlyUser,
  returns,
  type Call,
} from '../../../core/operation';

/** How a finish ended. Without `check`, there was none or it could not run. */
export interface Finish {
  ticket: Row;
  check?: CheckResult;
  /** Why the lines for the handoff could not be taken. */
  handoffFault?: string;
}

export const titleText = z.string().trim().min(1).max(300).overwrite(oneLine);
export const longText = z.string().max(100_000);
const shortText = z.string().trim().max(4000);
const id = z.string().trim().min(1).max(1000);

const due = shortText.optional().describe('YYYY-MM-DD');

const fields = {
  owner: shortText.optional(),
  priority: shortText.optional(),
  blockedBy: z.array(id).max(100).optional(),
  parent: shortText.optional(),
  due: shortText.optional(),
  doneWhen: shortText.optional(),
  check: shortText.optional(),
};

export const listTickets = fileOperation({
  name: 'queue.list',
  description: 'List or search tickets, most urgent first.',
  input: z.object({
    text: shortText.optional().describe('Words that the ticket must hold'),
    status: shortText.optional().describe(`${statuses.join(', ')}, or "unfinished"`),
    owner: shortText.optional(),
  }),
  callers: anyone,
  async run({ text, status, owner }, { folder }): Promise<Row[]> {
    const board = new Board(folder);
    const found = text ? board.search(text) : board.cards();
    const wanted = status && status !== 'unfinished' ? statusNamed(status, board) : undefined;
    const isWanted = (ticket: Card): boolean =>
      (!wanted || fold(ticket.status) === fold(wanted)) &&
      (status !== 'unfinished' || !isClosed(ticket)) &&
      (!owner || fold(ticket.owner ?? '') === fold(owner));
    const listed = rowsOf(found, text ? board.lookUp : undefined)
      .filter(isWanted)
      .sort(byUrgency);
    if (owner && listed.length === 0) refuseMisspelt(owner, found, folder);
    return text ? (await import('../../secrets')).maskFor(folder)(listed) : listed;
  },
});

export const showTicket = fileOperation({
  name: 'queue.show',
  description: 'Read a ticket, with its log.',
  input: z.object({ id }),
  callers: anyone,
  run({ id }, { folder }): Row & { body: string; children?: Row[] } {
    const board = new Board(folder);
    const ticket = board.require(id);
    const cycle = findCycles([ticket], board.lookUp).get(ticket.file);
    const children = rowsOf(board.childrenOf(ticket), board.lookUp).sort(byUrgency);
    const row = rowOf(ticket, blockOf(ticket, board.lookUp, cycle));
    const goal = children.length > 0 && { progress: progressOf(children), children };
    return { ...row, ...goal, body: ticket.body };
  },
});

export const addTicket = fileOperation({
  name: 'queue.add',
  description: 'Add a ticket. Its owner sees only the ticket, so make it complete.',
  input: z.object({
    title: titleText,
    body: longText.optional(),
    ...fields,
    owner: fields.owner.describe('A desk or "user"; else the chief routes it'),
    priority: fields.priority.describe('urgent, high, normal or low'),
    blockedBy: fields.blockedBy.describe('Ticket ids'),
    parent: fields.parent.describe("Its goal's id"),
    due,
    check: fields.check.describe('A shell command that exits 0 only if it is done'),
  }),
  callers: anyone,
  run: (input, call): Row => adding(input, call),
});

export function adding(
  { title, body, ...input }: z.output<typeof addTicket.input>,
  call: Call,
  heldUntil?: string,
): Row {
  const board = new Board(call.folder);
  const ticket = createTicket(board, {
    title,
    owner: input.owner ? ownerNamed(input.owner, call) : undefined,
    priority: priorityNamed(input.priority),
    blockedBy: input.blockedBy?.length ? blockersNamed(input.blockedBy, board) : undefined,
    parent: input.parent ? goalNamed(input.parent, board) : undefined,
    due: input.due ? dayNamed(input.due) : undefined,
    doneWhen: input.doneWhen || undefined,
    check: input.check || undefined,
    heldUntil,
    by: callerName(call.caller),
    body,
  });
  return rowOf(ticket, blockOf(ticket, board.lookUp));
}

export const claimTicket = fileOperation({
  name: 'queue.claim',
  description: 'Take an open ticket that was not handed to you.',
  input: z.object({ id, as: shortText.optional().describe('The desk') }),
  callers: anyone,
  async run({ id, as }, call): Promise<Row> {
    const own = call.caller.kind === 'desk' ? call.caller.name : undefined;
    const name = as ?? own;
    if (!name) throw new InputError(t('Say which desk claims it.'));
    const desk = ownerNamed(name, call);
    if (own !== undefined && desk !== own) throw new Refusal(t('A desk claims only for itself.'));
    const claimed = await changeTicket(call.folder, id, (ticket, board) => {
      // The ticket may have the desk's other name, `project/name`.
      const { owner } = ticket;
      const isOwn = owner !== null && findDesk(loadTeam(call.folder), owner)?.name === desk;
      return claim(ticket, isOwn ? owner : desk, board.lookUp, Date.now());
    });
    return rowOf(claimed);
  },
});

export const updateTicket = fileOperation({
  name: 'queue.update',
  description: 'Change, pause or block a ticket or goal. Its desk hears at once.',
  input: z.object({
    id,
    status: shortText.optional().describe('open, blocked, review (by the user) or dropped'),
    reason: shortText.optional(),
    waitingOn: shortText.optional().describe('"user", or an outsider'),
    note: longText.optional().describe('For its log; amends what is wanted'),
    title: titleText.optional(),
    paused: z.boolean().optional(),
    ...fields,
  }),
  callers: anyone,
  async run({ id, ...input }, call): Promise<Row> {
    return rowNow(await changeTicket(call.folder, id, updating(input, call)), call.folder);
  },
});

export const replyToTicket = fileOperation({
  name: 'queue.reply',
  description: 'Answer a blocked ticket, which then goes on.',
  input: z.object({ id, text: longText.default('') }),
  callers: onlyUser,
  async run({ id, text }, { folder }): Promise<Row> {
    return rowNow(
      await changeTicket(folder, id, (ticket) => reply(ticket, text, Date.now())),
      folder,
    );
  },
});

/** What an update does to the ticket that it finds. */
export function updating(
  input: Omit<Revision, 'owner' | 'priority'> & { owner?: string; priority?: string },
  call: Call,
): Decide {
  const owner = input.owner && ownerNamed(input.owner, call);
  const actor = actorOf(call);
  return (ticket, board) => {
    const revision: Revision = {
      ...input,
      owner: owner === '' ? null : owner,
      status: input.status === undefined ? undefined : statusNamed(input.status, board),
      priority: priorityNamed(input.priority),
      blockedBy: input.blockedBy && blockersNamed(input.blockedBy, board, ticket.blockedBy),
      parent: input.parent === '' ? null : input.parent && board.require(input.parent).id,
      due: input.due === '' ? null : input.due && dayNamed(input.due),
    };
    return revise(ticket, revision, actor, board.lookUp, Date.now());
  };
}

/** The ticket with whatever blocks it now. */
export function rowNow(ticket: Card, folder: string): Row {
  return rowOf(ticket, blockOf(ticket, new Board(folder).lookUp));
}

const lines = z.array(z.string()).optional();
const handoffLines = z.object({
  done: lines.describe('This and the rest: for your handoff'),
  inProgress: lines,
  prohibitions: lines,
  lessons: lines,
});
export type HandoffLines = z.output<typeof handoffLines>;

export const finishTicket = officeOperation({
  name: 'queue.finish',
  description: 'Report a ticket done. Any check must pass now.',
  input: z.object({
    id,
    evidence: longText.describe('How you know that it is done').default(''),
    summary: z
      .string()
      .max(2000)
      .overwrite(oneLine)
      .optional()
      .describe('For the user, in a sentence or two: the result, and any warning'),
    nextSteps: z
      .array(z.object({ title: titleText, due }))
      .max(10)
      .optional()
      .describe('What only the user can do next'),
    ...handoffLines.shape,
  }),
  callers: anyone,
  output: returns<Finish>(),
});

export const proveTicket = officeOperation({
  name: 'queue.prove',
  description: 'Run the check of a ticket that was moved to done, unless it has already run.',
  input: z.object({ id }),
  callers: onlyUser,
  output: returns<Finish>(),
});

export function actorOf({ folder, caller }: Call): Actor {
  const name = callerName(caller);
  if (caller.kind !== 'desk') return { name, rank: caller.kind === 'user' ? 'user' : 'manager' };
  const team = loadTeam(folder);
  const desk = findDesk(team, name);
  const address = desk?.project && `${desk.project}/${desk.ownName}`;
  return { name, address, rank: desk && desk === chiefOf(team) ? 'manager' : 'desk' };
}

export function dayNamed(written: string): Day {
  const day = dayIn(written);
  if (day !== undefined) return day;
  throw new InputError(
    t('"{0}" is not one clear day. Write it as in {1}.', written, dayOf(Date.now())),
  );
}

function goalNamed(reference: string, board: Board): string {
  const goal = board.require(reference);
  if (goalsAbove(goal, board.lookUp).length < maxGoalDepth) return goal.id;
  throw new InputError(t('Goals can be at most {0} deep.', maxGoalDepth));
}

function ownerNamed(written: string, { folder, caller }: Call): string {
  const name = written.replace(/^@/, '');
  const asker = caller.kind === 'desk' ? caller.name : undefined;
  return name === theUser ? name : requireDesk(loadTeam(folder), name, asker).name;
}

/** An owner need not be a desk, so only a near miss is refused. */
function refuseMisspelt(owner: string, tickets: readonly Card[], folder: string): void {
  const owners = new Set(tickets.flatMap((ticket) => ticket.owner ?? []));
  const near = nearMatch(owner, [
    theUser,
    ...loadTeam(folder).desks.map(({ name }) => name),
    ...owners,
  ]);
  if (near !== undefined && fold(near) !== fold(owner)) {
    throw new InputError(t('There is no desk "{0}". Did you mean "{1}"?', owner, near));
  }
}

/** One of our statuses in any spelling, or one that the board already has a column for. */
function statusNamed(word: string, board: Board): string {
  const isUsed = ({ status, problem }: Card): boolean => !problem && fold(status) === fold(word);
  const status = statusOf(word) ?? board.cards().find(isUsed)?.status;
  if (status !== undefined) return status;
  throw new InputError(t('"{0}" is not a status. Use one of: {1}.', word, statuses.join(', ')));
}

function priorityNamed(word: string | undefined): Priority | undefined {
  const priority = word === undefined ? undefined : priorityOf(word);
  if (priority || word === undefined) return priority;
  throw new InputError(t('"{0}" is not a priority. Use urgent, high, normal or low.', word));
}

/** One that the ticket has already stays as it is written, even if it names no ticket any more. */
function blockersNamed(ids: readonly string[], board: Board, had: string[] = []): string[] {
  return [...new Set(ids.map((one) => (had.includes(one) ? one : board.require(one).id)))];
}
