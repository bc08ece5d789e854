import { groupBy } from '../../base/groups';
import { goalsAbove, haltOf, isFinished, isReady, type Lookup } from './blocks';
import { idKey, type Card, type Progress } from './ticket';

/* A goal is a ticket that other tickets name as their parent. */

export type Children<T extends Card = Card> = (goal: Card) => T[];

export function indexChildren<T extends Card>(tickets: readonly T[], lookUp: Lookup): Children<T> {
  const byGoal = groupBy(
    tickets.filter(({ parent, parked }) => parent !== undefined && !parked),
    (child) => goalsAbove(child, lookUp)[0]?.file ?? '',
  );
  return ({ file }) => byGoal.get(file) ?? [];
}

/** The goal's children, their children, and so on. */
export function ticketsBelow<T extends Card>(goal: Card, childrenOf: Children<T>): T[] {
  return childrenOf(goal).flatMap((child) => [child, ...ticketsBelow(child, childrenOf)]);
}

export function progressOf(children: readonly Card[]): Progress | undefined {
  if (children.length === 0) return undefined;
  const wanted = children.filter(({ status }) => status !== 'dropped');
  return { done: wanted.filter(isFinished).length, total: wanted.length };
}

export function follows({ blockedBy }: Card, other: Card): boolean {
  return blockedBy.map(idKey).includes(idKey(other.id));
}

/** The children that a goal waits for. One that is to follow the goal is not among them. */
export function openChildren<T extends Card>(goal: Card, childrenOf: Children<T>): T[] {
  return childrenOf(goal).filter(
    (child) => !isFinished(child) && child.status !== 'dropped' && !follows(child, goal),
  );
}

/** Whether its owner should be working on it. A goal comes after its children. */
export function isDue(ticket: Card, lookUp: Lookup, childrenOf: Children): boolean {
  const mayGoOn = ticket.status === 'doing' ? !haltOf(ticket, lookUp) : isReady(ticket, lookUp);
  return mayGoOn && !ticket.parked && openChildren(ticket, childrenOf).length === 0;
}
