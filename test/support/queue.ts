import type { Need } from '../../src/desk/need';
import { call } from '../../src/rehearsal/model';
import type { ModelRequest } from '../../src/rehearsal/request';
import type { Files } from './folder';

interface Team {
  read(file: string): string;
  desks(...args: string[]): Promise<unknown>;
}

/** A ticket file with this front matter, to spread into `Files`. */
export function ticket(id: string, fields = 'status: open', body = ''): Files {
  return { [`queue/${id}.md`]: `---\nid: ${id}\ntitle: Ticket ${id}\n${fields}\n---\n${body}` };
}

/** The ticket that a desk is told to work on, or reminded of, in this turn. */
export function ticketOf({ prompt }: ModelRequest) {
  return [...prompt.matchAll(/^\[Desks\] .*?ticket.*?, id "(.+?)"/gm)].at(-1)?.[1];
}

export function isRouting({ prompt }: ModelRequest) {
  return prompt.includes('[Desks] The tickets above have no owner.');
}

export function finish(id: string) {
  return call('mcp__desks__finish_ticket', { id, evidence: 'I looked.' });
}

export function update(id: string, changes: object) {
  return call('mcp__desks__update_ticket', { id, ...changes });
}

export async function statusOf(team: Team, id: string) {
  return ((await team.desks('queue', 'show', id)) as { status: string }).status;
}

export function needsOf(team: Team) {
  return team.desks('gate', 'list', '--notices') as Promise<Need[]>;
}
