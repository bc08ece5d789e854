import { t } from '@vscode/l10n';
import { groupBy } from '../../base/groups';
import { idKey, theUser, type Card, type Block } from './ticket';
import { isClosed, priorities } from './vocabulary';

/** The tickets that an id may mean: none, one, or several where ids repeat. */
export type Lookup<T extends Card = Card> = (id: string) => T[];

export function indexById<T extends Card>(tickets: readonly T[]): Lookup<T> {
  let byId: Map<string, T[]> | undefined;
  let byNumber: Map<string, T[]> | undefined;
  /** Backlog.md writes `3` or `task-3` for the ticket with that number, whatever its prefix. */
  const numbered = (id: string): T[] | undefined => {
    const number = /^(?:task-)?([\d.]+)$/.exec(idKey(id))?.[1];
    if (number === undefined) return undefined;
    byNumber ??= groupBy(
      tickets.filter(({ parked }) => !parked),
      (ticket) => idKey(ticket.id.replace(/^\D+-/, '')),
    );
    return byNumber.get(number);
  };
  return (id) => {
    byId ??= groupBy(tickets, (ticket) => idKey(ticket.id));
    const found = byId.get(idKey(id)) ?? numbered(id) ?? [];
    // An archived ticket's id may have been given out again.
    const current = found.filter(({ parked }) => !parked);
    return current.length > 0 ? current : found;
  };
}

/** The most goals that a ticket can lie below. */
export const maxGoalDepth = 20;

/** A ticket's goal, that goal's goal, and so on. Parents that go round in a circle make none. */
export function goalsAbove<T extends Card>(ticket: Card, lookUp: Lookup<T>): T[] {
  const goals: T[] = [];
  for (let { parent } = ticket; parent !== undefined; parent = goals.at(-1)?.parent) {
    const [goal] = lookUp(parent);
    if (!goal) break;
    if (goal.file === ticket.file || goals.length === maxGoalDepth) return [];
    goals.push(goal);
  }
  return goals;
}

/** What keeps everyone off a ticket, even once it is begun: a pause, or a goal that was dropped. */
export function haltOf(ticket: Card, lookUp: Lookup): Block | undefined {
  if (ticket.paused) return { why: t('Paused.'), on: [], isPause: true };
  if (ticket.parent === undefined) return undefined;
  const goal = goalsAbove(ticket, lookUp).find(
    ({ paused, status }) => paused ?? status === 'dropped',
  );
  if (!goal) return undefined;
  return goal.status === 'dropped'
    ? { why: t('Its goal "{0}" was dropped.', goal.title), on: [theUser] }
    : { why: t('Paused with its goal "{0}".', goal.title), on: [], isPause: true };
}

export function isFinished({ status, proof }: Card): boolean {
  return status === 'done' && proof !== 'pending';
}

/** The ids in `blocked_by` that are not done. One that names no ticket never is. */
export function openBlockers(blockedBy: readonly string[], lookUp: Lookup): string[] {
  return blockedBy.filter((id) => {
    const found = lookUp(id);
    return found.length === 0 || !found.every(isFinished);
  });
}

/** Whether work on it may begin: it is open, or all that blocked it is gone. */
export function isReady(ticket: Card, lookUp: Lookup): boolean {
  const { status, blockedBy, started = 0 } = ticket;
  if (status !== 'open' && status !== 'blocked') return false;
  if (openBlockers(blockedBy, lookUp).length > 0 || haltOf(ticket, lookUp)) return false;
  if (status === 'open' || (ticket.blockedUntil === 'owner' && ticket.owner !== null)) return true;
  // Blockers that were done before the work began cannot be what stopped it.
  // `finished` is written in whole seconds.
  const wasAwaited = ({ finished = Infinity }: Card): boolean => finished + 1000 > started;
  return !ticket.waitingOn && blockedBy.flatMap(lookUp).some(wasAwaited);
}

export function blockOf(ticket: Card, lookUp: Lookup, cycle?: readonly Card[]): Block | undefined {
  if (isClosed(ticket)) return undefined;
  const halt = haltOf(ticket, lookUp);
  if (halt || (ticket.status !== 'blocked' && ticket.blockedBy.length === 0)) return halt;
  if (cycle) return { why: describeCycle(cycle), on: [theUser] };
  const blockers = openBlockers(ticket.blockedBy, lookUp);
  const isStopped = ticket.status === 'blocked' && !isReady(ticket, lookUp);
  if (blockers.length === 0 && !isStopped) return undefined;

  const reasons = blockers.map((id) => whyBlocks(id, lookUp(id)));
  const on = blockers.flatMap(lookUp).flatMap((blocker) => blocker.owner ?? []);
  const hasDeadEnd = blockers.some((id) => isDeadEnd(lookUp(id)));
  if (hasDeadEnd) on.push(theUser);
  if (isStopped && ticket.blockedReason) reasons.unshift(ticket.blockedReason);
  if (isStopped && ticket.waitingOn) on.unshift(ticket.waitingOn);
  const block = { why: reasons.join(' ') || t('No reason was given.'), on: [...new Set(on)] };
  const isStuck = ({ status }: Card): boolean => status === 'blocked' || status === 'broken';
  const isInLine = !hasDeadEnd && ![ticket, ...blockers.flatMap(lookUp)].some(isStuck);
  return isInLine ? { ...block, waitsItsTurn: true } : block;
}

function whyBlocks(id: string, found: readonly Card[]): string {
  if (found.length === 0) return t('Waits for {0}, which does not exist.', id);
  if (isDeadEnd(found)) return t('Waits for {0}, which was dropped.', id);
  return t('Waits for {0} ({1}).', id, found.map(({ title }) => title).join(', '));
}

/** Whether the tickets that a blocker's id means will never be done. */
export function isDeadEnd(found: readonly Card[]): boolean {
  return found.every(({ status }) => status === 'dropped');
}

export function describeCycle(cycle: readonly Card[]): string {
  const ids = cycle.slice(0, 8).map(({ id }) => id);
  const path = [...ids, ...(cycle.length > ids.length ? ['…'] : []), ids[0]];
  return t('These tickets wait for each other: {0}.', path.join(' → '));
}

/** For each unfinished ticket in a circle of blockers that `starts` lead to, the circle; by file. */
export function findCycles(starts: readonly Card[], lookUp: Lookup): Map<string, Card[]> {
  const cycles = new Map<string, Card[]>();
  const seen = new Set<string>();
  // The walk keeps its own stack, since a chain may be longer than the call stack allows.
  const path: { ticket: Card; next: Card[] }[] = [];
  const depthOf = new Map<string, number>();
  const enter = (ticket: Card): void => {
    if (ticket.blockedBy.length === 0 || isClosed(ticket) || seen.has(ticket.file)) return;
    seen.add(ticket.file);
    depthOf.set(ticket.file, path.length);
    path.push({ ticket, next: ticket.blockedBy.flatMap(lookUp) });
  };

  for (const start of starts) {
    enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.next.pop();
      const depth = next && depthOf.get(next.file);
      if (!next) {
        depthOf.delete(top.ticket.file);
        path.pop();
      } else if (depth === undefined) {
        enter(next);
      } else if (!cycles.has(top.ticket.file)) {
        const cycle = path.slice(depth).map(({ ticket }) => ticket);
        for (const { file } of cycle) cycles.set(file, cycle);
      }
    }
  }
  return cycles;
}

/** The block on each ticket that has one, by file. Without `lookUp`, they are the whole board. */
export function blocksOn(
  tickets: readonly Card[],
  lookUp: Lookup = indexById(tickets),
): Map<string, Block> {
  const cycles = findCycles(tickets, lookUp);
  const blocks = new Map<string, Block>();
  for (const ticket of tickets) {
    const block = blockOf(ticket, lookUp, cycles.get(ticket.file));
    if (block) blocks.set(ticket.file, block);
  }
  return blocks;
}

/** Most urgent first, then in the user's order, then oldest. */
export function byUrgency(a: Card, b: Card): number {
  if (a.priority !== b.priority)
    return priorities.indexOf(a.priority) - priorities.indexOf(b.priority);
  if (a.order !== b.order) return (a.order ?? Infinity) - (b.order ?? Infinity);
  return (
    (a.created ?? 0) - (b.created ?? 0) || a.id.length - b.id.length || (a.file < b.file ? -1 : 1)
  );
}
