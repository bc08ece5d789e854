import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import type { Lookup } from './blocks';
import type { FieldEdits } from './edit-ticket';
import { stamp } from './fields';
import { revise, type Change } from './lifecycle';
import { sealOf } from './seal';
import { theUser, type Card } from './ticket';
import { isClosed } from './vocabulary';

/** A ticket before and after the user moved it: to another column, lane or place. */
export interface Move {
  from: Card;
  to: Card;
}

/** Takes back what a move changed, with the result or the block that was cleared by it. */
export function moveBack(ticket: Card, { from, to }: Move, lookUp: Lookup, now: number): Change {
  if (isClosed(ticket) && ticket.status !== to.status) {
    throw new Refusal(t('{0} is already {1}.', ticket.id, ticket.status));
  }
  const former = <Key extends keyof Card>(key: Key): Card[Key] | undefined =>
    from[key] === to[key] ? undefined : from[key];
  const revision = {
    status: former('status'),
    owner: former('owner'),
    priority: former('priority'),
  };
  const { status, fields } = revise(ticket, revision, { name: theUser, rank: 'user' }, lookUp, now);
  const order = from.order === to.order ? undefined : (from.order ?? null);
  return { status, fields: { ...fields, order, ...(revision.status && clearedFrom(from)) } };
}

function clearedFrom(ticket: Card): FieldEdits {
  const { blockedReason, waitingOn, blockedUntil, checkFailures, summary, proof, finished } =
    ticket;
  const isVerified = proof === 'verified' || proof === 'undone';
  return {
    blockedReason: blockedReason ?? null,
    waitingOn: waitingOn ?? null,
    blockedUntil,
    checkFailures,
    summary,
    verified: isVerified || (proof === 'unverified' ? false : null),
    seal: isVerified ? sealOf(ticket) : undefined,
    undone: ticket.undone,
    finished: proof && finished !== undefined ? stamp(finished) : undefined,
  };
}
