import { decisionLine, type Decision } from '../decision';
import { maxCheckFailures } from '../lifecycle';
import { ticketText, ticketLine } from '../prompts';
import type { Row } from '../ticket';
import { isClosed } from '../vocabulary';
import { listDecisions, recordDecision, reopenDecision, showDecision } from './decisions';
import { tool, type Tool } from '../../../core/operation';
import {
  addTicket,
  claimTicket,
  finishTicket,
  listTickets,
  showTicket,
  updateTicket,
  type Finish,
} from './tickets';

const maxLines = 30;

export const listTicketsTool = tool('list_tickets', listTickets, formatTickets);
export const showTicketTool = tool('read_ticket', showTicket, ticketText);
export const listDecisionsTool = tool('search_decisions', listDecisions, formatDecisions);
export const showDecisionTool = tool('read_decision', showDecision, (one) =>
  formatDecisions([one]),
);

/** Only the user may give none, and a model leaves out what looks optional. */
const finishWithEvidence = {
  ...finishTicket,
  input: finishTicket.input.extend({ evidence: finishTicket.input.shape.evidence.unwrap() }),
};

function stillStands(id: string): string {
  return `${id} is the user's, who has been asked. Follow it until they change it.`;
}

const changingTools: Tool[] = [
  tool('add_ticket', addTicket, formatAdded),
  tool('update_ticket', updateTicket, ticketLine),
  tool('finish_ticket', finishWithEvidence, formatFinish),
  tool('record_decision', recordDecision, ({ id, status, replaces = '' }) =>
    status === 'proposed' ? `Proposed as ${id}. ${stillStands(replaces)}` : `Recorded as ${id}.`,
  ),
  tool('reopen_decision', reopenDecision, ({ id, status }) =>
    status === 'standing' ? stillStands(id) : `${id} is reopened.`,
  ),
];

/** A desk reads through its one `search`, and claims only for itself. */
export const deskQueueTools: Tool[] = [
  ...changingTools,
  tool('claim_ticket', { ...claimTicket, input: claimTicket.input.omit({ as: true }) }, ticketLine),
];

/** For the user's own Claude Code. */
export const queueTools: Tool[] = [
  ...[listTicketsTool, showTicketTool, listDecisionsTool],
  ...changingTools,
  tool('claim_ticket', claimTicket, ticketLine),
];

function formatAdded(row: Row): string {
  const wait = 'No ticket begins until the user chooses Start Team. Tell them so.';
  return row.waitsForStart ? `${ticketLine(row)}\n${wait}` : ticketLine(row);
}

function formatTickets(rows: Row[]): string {
  const unfinishedFirst = rows.toSorted((a, b) => Number(isClosed(a)) - Number(isClosed(b)));
  return shortList(unfinishedFirst, ticketLine);
}

function formatDecisions(decisions: Decision[]): string {
  const room = decisions.length <= 3 ? 3000 : 160;
  return shortList(decisions, (decision) => {
    const why = decision.body.replace(/^## Why/m, '').trim();
    return `${decisionLine(decision)}\n${why.slice(0, room)}${why.length > room ? '…' : ''}`;
  });
}

function formatFinish(finish: Finish): string {
  const { handoffFault } = finish;
  const verdict = formatVerdict(finish);
  return handoffFault ? `${verdict}\nYour handoff was not updated: ${handoffFault}` : verdict;
}

function formatVerdict({ ticket, check }: Finish): string {
  const { id, status, proof, checkFailures = 0, blockedReason = '' } = ticket;
  if (status === 'done') {
    return `${id} is done: ${proof === 'verified' ? 'its check passed' : 'marked unverified, as it has no check'}.`;
  }
  if (!check) return `NOT DONE: ${id} is ${status}. ${blockedReason} Leave it to the user.`;
  const next =
    status === 'blocked'
      ? 'It is now blocked, and the user is told. Stop working on it.'
      : `Mend the cause and finish it again; ${maxCheckFailures - checkFailures} more tries.`;
  const what = 'merge' in check ? `${id} could not be merged` : `the check of ${id} failed`;
  return `NOT DONE: ${what} (${check.ending}). ${next}\n${check.output}`.trim();
}

function shortList<T>(items: T[], line: (item: T) => string): string {
  const lines = items.slice(0, maxLines).map(line);
  if (items.length > maxLines) lines.push(`${items.length - maxLines} more: narrow the search.`);
  return lines.join('\n') || 'None.';
}
