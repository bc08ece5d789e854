import * as z from 'zod';
import { anyone, fileOperation, officeOperation, onlyUser, returns } from '../../core/operation';
import { branchOf, worktreeStore, type Worktree } from './worktree';

export type WorktreeRow = Pick<
  Worktree,
  'ticket' | 'title' | 'desk' | 'path' | 'state' | 'reason'
> & {
  branch: string;
};

export interface Merged {
  isMerged: boolean;
  /** What was done, or why it was not. */
  text: string;
  /** The uncommitted files that are in its way. */
  edits: string[];
}

const ticket = z.string().trim().min(1).max(1000).describe("The ticket's id, or its branch");

export const listWorktrees = fileOperation({
  name: 'worktrees.list',
  description: 'List the tickets that have a git worktree of their own.',
  input: z.object({}),
  callers: anyone,
  run: (_, { folder }): WorktreeRow[] =>
    worktreeStore(folder)
      .read()
      .worktrees.map((worktree) => {
        const { ticket, title, desk, path, state, reason } = worktree;
        return { ticket, title, desk, branch: branchOf(worktree), path, state, reason };
      }),
});

export const mergeWorktree = officeOperation({
  name: 'worktrees.merge',
  description: 'Merge the work of a ticket that is finished, closed or gone.',
  input: z.object({ ticket, commitsEdits: z.boolean().default(false) }),
  callers: onlyUser,
  output: returns<Merged>(),
});

export const discardWorktree = officeOperation({
  name: 'worktrees.discard',
  description: "Remove a ticket's worktree and branch, with the work that was not merged.",
  input: z.object({ ticket }),
  callers: onlyUser,
});
