import path from 'node:path';
import * as z from 'zod';
import { shortHash } from '../../base/paths';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import type { Desk, Team } from '../../core/team/team';
import { kinds, type Action, type Kind } from './action';

/** The kinds that a gatekeeper may be allowed to approve by itself. */
export const delegableKind = z
  .enum(kinds)
  .exclude(['force-push', 'payment', 'connect', 'leave-sandbox']);

/** Lets one desk do one kind of action to one destination, until it is revoked. */
const standingSchema = z.object({
  id: z.string(),
  at: z.number(),
  desk: z.string(),
  kind: z.enum(kinds),
  destination: z.string(),
});

const approvalsSchema = z.object({
  standing: z.array(standingSchema).default([]),
  /** Bound to a name, so that a changed definition cannot hand the right to another desk. */
  gatekeeper: z.object({ desk: z.string(), kinds: z.array(delegableKind) }).optional(),
  /** Exact commands that need no permission prompt, for any desk. The gate still judges them. */
  commands: z.array(z.object({ id: z.string(), command: z.string() })).default([]),
  /** The same for the commands that begin with these words. */
  prefixes: z.array(z.object({ id: z.string(), words: z.array(z.string()).min(1) })).default([]),
  /** The same for the agent's own tools. */
  tools: z.array(z.object({ id: z.string(), tool: z.string() })).default([]),
  /** What the user chose for each hook that pushes. */
  hooks: z
    .array(
      z.object({
        id: z.string(),
        command: z.string(),
        choice: z.enum(['allow', 'replace', 'stop']),
      }),
    )
    .default([]),
});

export type Approvals = z.output<typeof approvalsSchema>;

/** All that relaxes the gate. It is private, so that only the user's own action can add to it. */
export function approvalsStore(folder: string): Store<typeof approvalsSchema> {
  return new Store(path.join(stateFolder(folder), 'approvals.json'), approvalsSchema);
}

export function isStanding({ standing }: Approvals, desk: string, action: Action): boolean {
  return standing.some(
    (approval) =>
      approval.desk === desk &&
      approval.kind === action.kind &&
      approval.destination === action.destination,
  );
}

export function withStanding(approvals: Approvals, desk: string, actions: Action[]): Approvals {
  const standing = new Map(approvals.standing.map((approval) => [approval.id, approval]));
  for (const { kind, destination } of actions) {
    if (destination === undefined) continue;
    const id = shortHash(JSON.stringify([desk, kind, destination])).slice(0, 8);
    standing.set(id, { id, at: Date.now(), desk, kind, destination });
  }
  return { ...approvals, standing: [...standing.values()] };
}

/** The same thing gets the same id, and so is stored once. */
export function idOf(...parts: string[]): string {
  return shortHash(parts.join('\0')).slice(0, 8);
}

export function withEntries<Entry extends { id: string }>(list: Entry[], added: Entry[]): Entry[] {
  return [...new Map([...list, ...added].map((entry) => [entry.id, entry])).values()];
}

export function mayGatekeeperApprove(
  { gatekeeper }: Approvals,
  reviewer: string,
  { desk, actions }: { desk: string; actions: Action[] },
): boolean {
  if (gatekeeper?.desk !== reviewer || reviewer === desk) return false;
  const allowed: Kind[] = gatekeeper.kinds;
  return actions.every(({ kind }) => allowed.includes(kind));
}

export function gatekeeperOf(team: Team): Desk | undefined {
  return team.desks.find(({ desk }) => desk.role === 'gatekeeper');
}
