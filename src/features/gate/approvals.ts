import path from 'node:path';
import * as z from 'zod';
import { shortHash } from '../../base/paths';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import type { Desk, Team } from '../../core/team/team';
import { isWholeTool, kinds, type Action, type Kind } from './action';

/** The kinds that a gatekeeper may be allowed to approve by itself. */
export const delegableKind = z
  .enum(kinds)
  .exclude(['force-push', 'payment', 'tool', 'connect', 'leave-sandbox']);

/** Lets one desk do one action to one destination, until it is revoked. */
const standingSchema = z.object({
  /** Missing from those of release 0.1.0, until the office has narrowed them. */
  v: z.literal(2).optional(),
  id: z.string(),
  at: z.number(),
  /** Empty for an MCP tool, which is allowed for the whole team. */
  desk: z.string(),
  kind: z.enum(kinds),
  destination: z.string(),
  scope: z.string().optional(),
});

export type StandingApproval = z.output<typeof standingSchema>;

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
  /** The MCP tools that no desk may use. */
  refusedTools: z.array(z.object({ id: z.string(), tool: z.string() })).default([]),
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

/** Whether an action is known well enough that an approval of it could cover no worse one. */
export function canBeAllowed({ kind, rule, destination, scope }: Action): boolean {
  const needsScope = kind === 'force-push' && destination !== rule;
  return destination !== undefined && (scope !== undefined || !needsScope);
}

export function hasStandingApproval(
  { standing }: Approvals,
  desk: string,
  action: Action,
): boolean {
  const isOfIt = (approval: StandingApproval): boolean =>
    approval.desk === holderOf(action, desk) &&
    approval.kind === action.kind &&
    approval.destination === action.destination &&
    approval.scope === action.scope;
  return canBeAllowed(action) && standing.some(isOfIt);
}

export function withStandingApprovals(
  approvals: Approvals,
  desk: string,
  actions: Action[],
): Approvals {
  const added = actions.flatMap((action) => {
    const { kind, destination, scope } = action;
    if (destination === undefined) return [];
    return standingApproval({
      at: Date.now(),
      desk: holderOf(action, desk),
      kind,
      destination,
      scope,
    });
  });
  return { ...approvals, standing: withEntries(approvals.standing, added) };
}

export function standingApproval(terms: Omit<StandingApproval, 'v' | 'id'>): StandingApproval {
  const { desk, kind, destination, scope = '' } = terms;
  return { ...terms, v: 2, id: idOf(desk, kind, destination, scope) };
}

function holderOf(action: Action, desk: string): string {
  return isWholeTool(action) ? '' : desk;
}

export function withRefusedTool(approvals: Approvals, tool: string): Approvals {
  const refusedTools = withEntries(approvals.refusedTools, [{ id: idOf('never', tool), tool }]);
  return { ...approvals, refusedTools };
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
