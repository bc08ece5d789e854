import { localMinute } from '../../base/day';
import { gist } from '../../base/excerpt';
import type { Exchange } from '../../core/exchange/exchange';
import { splitAttachments } from '../attachments';
import { evidenceOf } from './outcome';
import type { Card, Row, Ticket } from './ticket';

/* What models read about tickets. */

const maxBodyLength = 20_000;
export const maxFilesNamed = 12;

export const queueBriefing =
  'Work that must outlast this conversation is a ticket (add_ticket), and what is settled a decision (record_decision). For a goal of several steps, add a ticket of your own as the parent of the others. You are woken when the tickets that you added have ended or one is stuck.';

export function statusText({ status, undone }: Card): string {
  return undone ? `${status}, but the user has since undone work of it` : status;
}

export function ticketLine(row: Row): string {
  const { id, priority, owner, title, block, problem, due, parent, progress } = row;
  const facts = [
    statusText(row),
    priority !== 'normal' && priority,
    owner ?? 'no owner',
    due && `due ${due}`,
    parent && `part of ${parent}`,
    progress && `${progress.done} of ${progress.total} done`,
  ].filter(Boolean);
  const remark = problem ?? block?.why;
  return `${id} [${facts.join(', ')}] ${title}${remark ? ` -- ${remark.slice(0, 300)}` : ''}`;
}

/** What a ticket's desk needs to know of a goal above it. */
export function goalText({ id, title, due, doneWhen, body }: Ticket): string {
  const heading = `It is part of the goal ${id}: ${title}${due ? ` (due ${due})` : ''}`;
  const about = [doneWhen && `Done when: ${doneWhen}`, shortened(body.trim(), 3000)];
  return [heading, ...about.filter(Boolean).map((text = '') => indented(text))].join('\n');
}

/** With its time, since a comment in the log may have overtaken it. */
export function answerText({ from, question, answer, at }: Exchange): string {
  return `${from} asked the user: ${gist(question, 300)}\nThe answer, of ${localMinute(at.answered ?? at.queued)}:\n${indented(shortened(answer ?? '', 3000))}`;
}

export function leftStepText(step: Card): string {
  return `The user has this next step. Drop it if it no longer holds: ${ticketLine(step)}`;
}

/** How a ticket ended. `room` is about how many characters its desk's words may take. */
export function endingText(ticket: Ticket & Row, files: readonly string[], room: number): string {
  const { summary, proof, block } = ticket;
  const evidence = block ? undefined : evidenceOf(ticket);
  const more = files.length > maxFilesNamed ? `, and ${files.length - maxFilesNamed} more` : '';
  const facts = [
    summary && `Outcome: ${gist(summary, room)}`,
    evidence && `Evidence: ${gist(evidence, room)}`,
    proof === 'verified' && 'Its check passed.',
    files.length > 0 && `Files: ${files.slice(0, maxFilesNamed).join(', ')}${more}`,
  ];
  return [ticketLine(ticket), ...facts.flatMap((fact) => (fact ? indented(fact) : []))].join('\n');
}

export function earlierUndoneText({ id, title }: Card, isUndone: boolean): string {
  const ticket = `${id} (${title}), which your ticket follows`;
  return isUndone
    ? `The user has undone work of ${ticket}. Its outcome may no longer hold.`
    : `The user has put back the work of ${ticket}.`;
}

/** `goals` are the unfinished ones that the desk may close. */
export function hearingNote(isAnyStuck: boolean, goals: readonly Card[]): string {
  const opening = '[Desks] Above is how the tickets that you handed out have ended.';
  if (isAnyStuck) {
    return `${opening} One is stuck, and the user can see that. If you can unblock, reassign or drop it, use update_ticket. You will hear again when all have ended.`;
  }
  const ids = goals.map(({ id }) => JSON.stringify(id)).join(', ');
  const close = ids ? `close the goal ${ids} with finish_ticket and a summary, and ` : '';
  return `${opening} Hold that against what was asked for. If anything is missing, do it or add a ticket. If not, ${close}tell the user the result and what they must do next.`;
}

export function cutShortNote(tickets: readonly Card[]): string {
  const ids = tickets.map(({ id }) => id).join(', ');
  return `[Desks] You were interrupted while acting on how these ended: ${ids}. Go on, and repeat nothing that is done.`;
}

export function amendmentText(added: readonly string[], removed: readonly string[]): string {
  // Its link would bring a removed attachment along once more.
  const named = (line: string): string => splitAttachments(line).files[0] ?? gist(line, 200);
  const lines = [
    ...removed.map((line) => `No longer: ${named(line)}`),
    ...added.map((line) => `New: ${line}`),
  ];
  return shortened(lines.join('\n'));
}

export function amendmentNote({ id }: Card): string {
  return `[Desks] Ticket ${id}, which you are working on, or its goal has changed as above. Go on by what it asks now.`;
}

export function termsRestoredText({ id }: Card): string {
  return `Your edit to the check or done_when of ${id} was put back. If they are wrong, block the ticket and say why.`;
}

export function ticketText(ticket: Row & { body: string; children?: Row[] }): string {
  const { file, doneWhen, check, summary, children = [] } = ticket;
  const facts = [
    ticketLine(ticket),
    `File: ${file}`,
    doneWhen && `Done when: ${doneWhen}`,
    check && `Check, which the office runs when you finish: ${check}`,
    summary && `Outcome: ${summary}`,
    ...children.map((child) => indented(ticketLine(child))),
  ];
  return `${facts.filter(Boolean).join('\n')}\n\n${shortened(ticket.body.trim())}`.trim();
}

export function workNote({ id }: Card, isResumed: boolean): string {
  const opening = isResumed
    ? 'Work on it was begun before: read the end of its log, and see what is already done before you repeat anything.'
    : 'It is already claimed for you.';
  return `[Desks] The text above is your ticket, id ${JSON.stringify(id)}. ${opening} ${howToEnd}`;
}

export function reminderNote({ id, checkFailures }: Card): string {
  const why = checkFailures ? ': its check failed, as its log shows' : '';
  return `[Desks] You ended your turn, but the ticket above, id ${JSON.stringify(id)}, is not finished${why}. ${howToEnd}`;
}

export function changedText(amendment: string): string {
  return `Not finished: the ticket has changed since you were given it. Do what it asks now, and then finish it again.\n\n${amendment}`.trim();
}

export function childrenOpenText(open: readonly Card[]): string {
  const lines = open.slice(0, 10).map(ticketLine).join('\n');
  return `Not finished: these parts of it are open. Drop any that is not needed; for the rest, end your turn, and you will hear.\n${lines}`;
}

export function takenBackText({ id, status }: Card): string {
  const how =
    status === 'doing' ? 'paused or taken from you' : `taken from you, and is now ${status}`;
  return `${id} was ${how}. Stop working on it, and leave it as it is.`;
}

export function routeText(tickets: readonly (Card & { body: string })[]): string {
  return tickets
    .map((ticket) => ticketText({ ...ticket, body: shortened(ticket.body, 1000) }))
    .join('\n\n');
}

export const routeNote =
  '[Desks] The tickets above have no owner. Give each to the desk that fits best, with update_ticket. That desk is woken for it, so do not ask it or do the work here. If no desk fits, give it to "user".';

const howToEnd =
  'When it is done, call finish_ticket, with the lines for your handoff. If you cannot go on, block it with update_ticket. Either ends your turn.';

function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

/** Keeps the start, which says what is wanted, and the end, where the latest notes are. */
function shortened(body: string, limit = maxBodyLength): string {
  if (body.length <= limit) return body;
  return `${body.slice(0, limit / 2)}\n[… the rest is in the file …]\n${body.slice(-limit / 2)}`;
}
