import { randomUUID } from 'node:crypto';
import type { Message } from '../../../core/desk/work';
import { exchangesAbout } from '../../../core/exchange/records';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import { blockOf, goalsAbove } from '../blocks';
import { follows, openChildren } from '../goals';
import { isUntold } from '../handouts';
import type { LiveBoard } from '../live-board';
import type { Letter } from '../machine/state';
import { outcomeOf } from '../outcome';
import {
  answerText,
  cutShortNote,
  endingText,
  goalText,
  hearingNote,
  leftStepText,
  reminderNote,
  routeNote,
  routeText,
  ticketLine,
  ticketText,
  workNote,
} from '../prompts';
import { identityOf, subjectOf, theUser, type Card, type Ticket } from '../ticket';
import { isClosed } from '../vocabulary';
import type { Handouts, Hearing } from './handouts';

const maxEndingsTold = 60;
/** What the desks' own words may take of one message, in characters. */
const roomForEndings = 12_000;

export function conversationOf(ticket: Card): string {
  return `ticket:${identityOf(ticket)}`;
}

/** What a desk is told of its ticket, in the ticket's own conversation. */
export async function ticketMessage(
  office: Office,
  board: LiveBoard,
  handouts: Handouts,
  { ticket, desk, letter }: { ticket: Ticket; desk: string; letter: Letter },
): Promise<Message> {
  const conversation = conversationOf(ticket);
  const handedOut = handouts.of(desk, conversation);
  const untold = handedOut.filter(isUntold);
  const isReminder = letter === 'reminder';
  const earlier = [...ticket.blockedBy.flatMap(board.lookUp), ...board.childrenOf(ticket)].filter(
    (other) => !isReminder && isClosed(other) && !handedOut.some((own) => own.ticket === other),
  );
  const ended = [...new Set([...untold.map((own) => own.ticket), ...earlier])];
  const text = [
    ticketText(ticket),
    ...(isReminder ? [] : goalsAbove(ticket, board.lookUp).map(goalText)),
    ...(letter === 'resume' ? leftByEarlierWork(office, board, ticket) : []),
    ended.length > 0 &&
      `How the tickets before it ended:\n${await endingsText(office, board, ended)}`,
  ];
  const message = {
    from: 'office',
    kind: 'task',
    text: text.filter(Boolean).join('\n\n'),
    conversation,
    subject: subjectOf(ticket),
    onTaken: () => handouts.markTold(untold),
  } as const;
  if (isReminder) {
    const kind = ticket.checkFailures ? 'check-failed' : 'ticket-unfinished';
    return { ...message, note: reminderNote(ticket), card: { kind, items: [headingOf(ticket)] } };
  }
  const isResumed = letter === 'resume';
  const items = [{ ...headingOf(ticket), text: ticket.body, doneWhen: ticket.doneWhen }];
  return {
    ...message,
    note: workNote(ticket, isResumed),
    card: { kind: isResumed ? 'ticket-resumed' : 'ticket', items },
  };
}

/** What its file does not hold: the user's answers, which are private, and the steps that it left them. */
function leftByEarlierWork({ state }: Office, board: LiveBoard, ticket: Ticket): string[] {
  const answered = exchangesAbout(state, subjectOf(ticket)).filter(
    ({ to, answer }) => to === 'user' && answer !== null,
  );
  const steps = stepsAfter(ticket, board).filter(({ by }) => by !== undefined && by !== theUser);
  return [...answered.map(answerText), ...steps.map(leftStepText)];
}

function stepsAfter(ticket: Card, { tickets }: LiveBoard): Ticket[] {
  return tickets.filter(
    (each) => each.owner === theUser && !isClosed(each) && follows(each, ticket),
  );
}

/** Tells a desk how the tickets that it handed out have ended. `goals` are those that it may close. */
export async function hearingMessage(
  office: Office,
  board: LiveBoard,
  { conversation, subject, workId, endings, isCutShort }: Hearing,
  goals: readonly Ticket[],
): Promise<Message> {
  const ended = endings.map(({ ticket }) => ticket);
  const [goal] = goals;
  const message = {
    from: 'office',
    kind: 'task',
    conversation,
    workId,
    // What it costs and changes then counts toward the goal.
    subject: subject ?? (goal && subjectOf(goal)),
  } as const;
  if (isCutShort) {
    const card = { kind: 'tickets-ended', items: ended.map(headingOf) } as const;
    return { ...message, text: '', note: cutShortNote(ended), card };
  }
  const open = goals
    .flatMap((each) => openChildren(each, board.childrenOf))
    .filter((child) => !ended.includes(child));
  const isAnyStuck = endings.some(({ ending }) => ending?.startsWith('stuck'));
  const text = [
    await endingsText(office, board, ended),
    open.length > 0 && `Still open:\n${open.slice(0, 20).map(ticketLine).join('\n')}`,
  ];
  const items = ended.slice(0, maxEndingsTold).map((ticket) => ({
    ...headingOf(ticket),
    text: blockOf(ticket, board.lookUp)?.why ?? outcomeOf(ticket)?.slice(0, 600),
  }));
  return {
    ...message,
    text: text.filter(Boolean).join('\n\n'),
    note: hearingNote(isAnyStuck, goals),
    card: { kind: 'tickets-ended', items },
  };
}

/** Those that did not end well come first, in case there are too many. */
async function endingsText(
  office: Office,
  board: LiveBoard,
  all: readonly Ticket[],
): Promise<string> {
  const isDone = ({ status }: Card): number => Number(status === 'done');
  const told = all.toSorted((a, b) => isDone(a) - isDone(b)).slice(0, maxEndingsTold);
  const room = Math.min(1500, Math.floor(roomForEndings / 2 / told.length));
  const lines: string[] = [];
  for (const ticket of told) {
    const row = { ...ticket, block: blockOf(ticket, board.lookUp) };
    lines.push(endingText(row, await filesOf(office, ticket), room));
    for (const step of stepsAfter(ticket, board))
      lines.push(
        `  The user already has this next step, so do not add it again: ${ticketLine(step)}`,
      );
  }
  if (all.length > told.length) lines.push(`${all.length - told.length} more: use search.`);
  return lines.join('\n');
}

async function filesOf(office: Office, { id }: Card): Promise<string[]> {
  // The outcome is worth telling without them.
  const changes = await changesIn(office)
    .list({ ticket: id })
    .catch(() => []);
  const files = changes.flatMap((change) => change.files);
  const kept = files.filter(({ undone }) => !undone);
  const keptPaths = new Set(kept.map(({ path }) => path));
  return [
    ...new Set([
      ...kept.map(({ path, change }) => (change === 'removed' ? `${path} (removed)` : path)),
      ...files.flatMap(({ path }) => (keptPaths.has(path) ? [] : `${path} (undone)`)),
    ]),
  ];
}

/** Asks the chief to give each an owner. */
export function routingMessage(tickets: readonly Ticket[]): Message {
  return {
    from: 'office',
    kind: 'task',
    text: routeText(tickets),
    note: routeNote,
    card: { kind: 'routing', items: tickets.map(headingOf) },
    conversation: `route:${randomUUID()}`,
    subject: tickets.length === 1 && tickets[0] ? subjectOf(tickets[0]) : undefined,
    isOneOff: true,
  };
}

export function headingOf({ title, file }: Card): { title: string; ticket: string } {
  return { title, ticket: file };
}
