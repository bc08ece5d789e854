import { l10n } from 'vscode';
import { priorityLabel, statusLabel } from '../labels';
import { needsUser } from '../standing';
import type { Row as TicketRow } from '../ticket';
import type { Folder } from '../../../editor/folder';
import type { Row, TreePart } from '../../../editor/tree/row';
import type { FolderQueue } from './folder-queue';
import { lookOfTicket } from './look';

const maxRows = 20;

/** Each desk's unfinished tickets under it, and those of no desk under "Board". */
export function queueRows(queueOf: (folder: Folder) => FolderQueue): TreePart {
  return {
    underDesk: (folder, { name }) => rowsOf(queueOf(folder).unfinished.get(name) ?? []),
    sections(folder) {
      const { unfinished, board, rows } = queueOf(folder);
      if (folder.team.desks.length === 0 && rows.size === 0) return [];
      const desks = new Set(folder.team.desks.map(({ name }) => name));
      const all = [...unfinished.values()].flat();
      const others = all.filter((row) => needsUser(row) || !desks.has(row.owner ?? ''));
      return [
        {
          id: 'queue',
          label: l10n.t('Board'),
          description: board.problem ?? summary(all),
          icon: board.problem === undefined ? 'project' : 'error',
          tags: ['queue'],
          click: 'desks.queue.open',
          children: rowsOf(others.sort((a, b) => Number(needsUser(b)) - Number(needsUser(a)))),
        },
      ];
    },
  };
}

function summary(tickets: readonly TicketRow[]): string {
  const blocked = tickets.filter(({ block }) => block).length;
  if (blocked > 0) return l10n.t('{0} unfinished, {1} blocked', tickets.length, blocked);
  return l10n.t('{0} unfinished', tickets.length);
}

function rowsOf(tickets: readonly TicketRow[]): Row[] {
  const isBegun = ({ status }: TicketRow): number => Number(status === 'doing');
  const rows = tickets
    .toSorted((a, b) => isBegun(b) - isBegun(a))
    .slice(0, maxRows)
    .map(ticketRow);
  if (tickets.length <= maxRows) return rows;
  const label = l10n.t('{0} more on the board', tickets.length - maxRows);
  return [...rows, { id: 'more-tickets', label, icon: 'ellipsis', click: 'desks.queue.open' }];
}

function ticketRow(ticket: TicketRow): Row<TicketRow> {
  const { id, file, title, status, priority, block, problem } = ticket;
  const facts = [
    statusLabel(block ? 'blocked' : status),
    priority !== 'normal' && priorityLabel(priority),
  ];
  return {
    id: `ticket:${file}`,
    label: title,
    description: facts.filter(Boolean).join(' · '),
    tooltip: [`${id}: ${title}`, problem, block?.why].filter(Boolean).join('\n'),
    ...lookOfTicket(ticket),
    tags: ['ticket'],
    click: 'desks.queue.show',
    data: ticket,
  };
}
