import { l10n } from 'vscode';
import { dayOf } from '../../../base/day';
import { formatUsd } from '../../../base/usd';
import { byUrgency } from '../blocks';
import { dueLabel, priorityLabel, progressLabel, statusLabel } from '../labels';
import { isLate, needsUser, standingOf } from '../standing';
import { isClosed } from '../vocabulary';
import type { Row as TicketRow } from '../ticket';
import type { Folder } from '../../../editor/folder';
import type { Row, TreePart } from '../../../editor/tree/row';
import type { FolderQueue } from './folder-queue';
import { lookOfTicket } from './look';

const maxRows = 20;

/** Each desk's unfinished tickets under it, and those of no desk under "Board". */
export function queueRows(queueOf: (folder: Folder) => FolderQueue): TreePart {
  return {
    underDesk: (folder, { name }) => treeRowsOf(queueOf(folder).unfinished.get(name) ?? []),
    sections(folder) {
      const queue = queueOf(folder);
      const { unfinished, board, rows } = queue;
      if (folder.team.desks.length === 0 && rows.size === 0) return [];
      const desks = new Set(folder.team.desks.map(({ name }) => name));
      const all = [...unfinished.values()].flat();
      const goals = all.filter(({ progress }) => progress).sort(byUrgency);
      const others = all.filter(
        (row) => !row.progress && (needsUser(row) || !desks.has(row.owner ?? '')),
      );
      return [
        {
          id: 'queue',
          label: l10n.t('Board'),
          description: board.problem ?? summary(all),
          icon: board.problem === undefined ? 'project' : 'error',
          tags: ['queue'],
          click: 'desks.queue.open',
          children: [
            ...goals.slice(0, maxRows).map((goal) => goalRow(goal, queue)),
            ...treeRowsOf(others.sort((a, b) => Number(needsUser(b)) - Number(needsUser(a)))),
          ],
        },
      ];
    },
  };
}

function summary(tickets: readonly TicketRow[]): string {
  const blocked = tickets.filter((row) => standingOf(row).isBlocked).length;
  if (blocked > 0) return l10n.t('{0} unfinished, {1} blocked', tickets.length, blocked);
  return l10n.t('{0} unfinished', tickets.length);
}

function treeRowsOf(tickets: readonly TicketRow[]): Row[] {
  const isBegun = ({ status }: TicketRow): number => Number(status === 'doing');
  const rows = tickets
    .toSorted((a, b) => isBegun(b) - isBegun(a))
    .slice(0, maxRows)
    .map(ticketRow);
  if (tickets.length <= maxRows) return rows;
  const label = l10n.t('{0} more on the board', tickets.length - maxRows);
  return [...rows, { id: 'more-tickets', label, icon: 'ellipsis', click: 'desks.queue.open' }];
}

function goalRow(goal: TicketRow, { board, rows }: FolderQueue): Row<TicketRow> {
  const children = (): Row[] =>
    treeRowsOf(
      board
        .childrenOf(goal)
        .flatMap(({ file }) => rows.get(file) ?? [])
        .sort(byUrgency),
    );
  return { ...ticketRow(goal), children };
}

function ticketRow(ticket: TicketRow): Row<TicketRow> {
  const { id, file, title, priority, block, problem, question, progress, costUsd } = ticket;
  const today = dayOf(Date.now());
  const facts = [
    stateLabel(ticket),
    progress && progressLabel(progress),
    dueLabel(ticket, today),
    costUsd !== undefined && formatUsd(costUsd),
    priority !== 'normal' && priorityLabel(priority),
  ];
  return {
    id: `ticket:${file}`,
    label: title,
    description: facts.filter(Boolean).join(' · '),
    tooltip: [`${id}: ${title}`, problem, block?.why, question].filter(Boolean).join('\n'),
    ...lookOfTicket(ticket),
    ...(progress && !block && { icon: 'milestone' }),
    ...(isLate(ticket, today) && { color: 'problemsErrorIcon.foreground' }),
    tags: [
      'ticket',
      ...(isClosed(ticket) ? [] : [ticket.paused ? 'paused-ticket' : 'pausable-ticket']),
    ],
    click: 'desks.queue.show',
    data: ticket,
  };
}

/** A goal that goes on by itself has its progress in place of a status. */
function stateLabel(ticket: TicketRow): string | undefined {
  const { isPaused, isBlocked } = standingOf(ticket);
  if (isPaused) return l10n.t('Paused');
  if (isBlocked) return statusLabel('blocked');
  if (ticket.question !== undefined) return l10n.t('Waiting for you');
  if (ticket.block) return l10n.t('Waits its turn');
  return ticket.progress && ticket.status !== 'review' ? undefined : statusLabel(ticket.status);
}
