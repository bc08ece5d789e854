import { setTimeout as delay } from 'node:timers/promises';
import type { Need } from '../../src/core/needs/need';
import { call } from '../../src/agents/claude/scripted/model';
import type { ModelRequest } from '../../src/agents/claude/scripted/request';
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

/** The requests with which a desk began a turn on a ticket. */
export function openings(requests: ModelRequest[]) {
  return requests.filter((request) => ticketOf(request) && request.calls.length === 0);
}

export function isRouting({ prompt }: ModelRequest) {
  return prompt.includes('[Desks] The tickets above have no owner.');
}

export function finish(id: string) {
  return call('mcp__desks__finish_ticket', { id, evidence: 'I looked.' });
}

export function add(title: string, fields: object = {}) {
  return call('mcp__desks__add_ticket', { title, ...fields });
}

/** The ids of the tickets that this turn has added so far. */
export function addedIn({ calls }: ModelRequest) {
  return calls.map(({ text }) => text.split(' ')[0]);
}

export function isHearing({ prompt }: ModelRequest) {
  return prompt.includes('the tickets that you handed out');
}

/** The requests with which a desk was woken to hear how its tickets ended. */
export function hearings(requests: ModelRequest[]) {
  return requests.filter((request) => isHearing(request) && request.calls.length === 0);
}

export function update(id: string, changes: object) {
  return call('mcp__desks__update_ticket', { id, ...changes });
}

export async function statusOf(team: Team, id: string) {
  return ((await team.desks('queue', 'show', id)) as { status: string }).status;
}

/** Waits until a desk's turn is over, whether or not its process stays. */
export async function untilResting(team: Team, desk: string) {
  const rests = ({ name, state }: { name: string; state: string }) =>
    name === desk && ['idle', 'asleep'].includes(state);
  while (!((await team.desks('list')) as []).some(rests)) await delay(25);
}

export function needsOf(team: Team) {
  return team.desks('gate', 'list', '--notices') as Promise<Need[]>;
}

/** A Backlog.md board of tickets of about 1 KB, with some done, owned, urgent or blocked. */
export function generatedTickets(count: number): Files {
  const nouns =
    'invoice supplier sample parcel refund banner contract label stock walnut price'.split(' ');
  const entries = Array.from({ length: count }, (_, index) => {
    const n = index + 1;
    const noun = (step: number) => nouns[(n * step) % nouns.length];
    const text = [
      '---',
      `id: TASK-${n}`,
      `title: Check the ${noun(1)} for order ${n}`,
      `status: ${n % 2 ? 'To Do' : 'Done'}`,
      n % 10 > 5 ? "assignee:\n  - '@writer'" : 'assignee: []',
      `created_date: '2026-0${1 + (n % 9)}-1${n % 10} 12:14'`,
      'labels: []',
      `dependencies: [${n % 10 === 5 ? `TASK-${n - 2}` : ''}]`,
      `priority: ${['high', 'medium', 'low'][n % 3]}`,
      '---\n\n## Description\n',
      `Compare the ${noun(1)} with what was agreed, and write down each difference that you find. `.repeat(
        9,
      ),
    ];
    return [`backlog/tasks/task-${n} - Check-the-${noun(1)}.md`, `${text.join('\n')}\n`];
  });
  return Object.fromEntries(entries);
}
