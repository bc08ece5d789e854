import path from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';

const worktreeSchema = z.object({
  /** Of its folder and its branch. */
  name: z.string().regex(/^[\p{L}\p{M}\p{N}-]+$/u),
  ticket: z.string(),
  /** Tells the ticket from another that has its id. */
  identity: z.string(),
  title: z.string(),
  desk: z.string(),
  /** The top of the worktree. */
  path: z.string(),
  /** The top of the repository that it is merged into, from the team's folder. */
  repository: z.string(),
  /** The branch that was checked out there when it was made, if one was. */
  target: z.string(),
  /** When it was complete, or last merged. It has none while it is being made. */
  settledAt: z.number().optional(),
  /** The uncommitted files that it has from the team's folder, each with its fingerprint. */
  borrowed: z.record(z.string(), z.string()).default({}),
  /** The files whose conflicts its desk has been told of. */
  conflicts: z.array(z.string()).default([]),
  /** `waiting`: finished, and held up by `reason`. `unmerged`: its ticket was closed without it. */
  state: z.enum(['working', 'waiting', 'unmerged']).default('working'),
  reason: z.string().optional(),
});

/** A ticket's own checkout of the repository. File names in it are as git gives them. */
export type Worktree = z.output<typeof worktreeSchema>;

const storeSchema = z.object({ worktrees: z.array(worktreeSchema).default([]) });

export function worktreeStore(folder: string): Store<typeof storeSchema> {
  return new Store(path.join(stateFolder(folder), 'worktrees.json'), storeSchema);
}

export function branchOf({ name }: Pick<Worktree, 'name'>): string {
  return `desks/${name}`;
}
