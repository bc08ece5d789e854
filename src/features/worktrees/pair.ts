import { rmSync } from 'node:fs';
import path from 'node:path';
import { Checkout } from './checkout';
import { isBehindLink } from './files';
import type { Worktree } from './worktree';

/** A ticket's worktree beside the team's checkout that it comes from. */
export class Pair {
  readonly team: Checkout;
  readonly own: Checkout;

  constructor(
    /** The team's folder. */
    readonly folder: string,
    readonly worktree: Worktree,
    /** Stores what has been changed in `worktree`. */
    private readonly store: () => void,
  ) {
    this.team = new Checkout(path.resolve(folder, worktree.repository));
    this.own = new Checkout(worktree.path);
  }

  update(changes: Partial<Worktree>): void {
    Object.assign(this.worktree, changes);
    this.store();
  }

  /** The latest of the team's commits that the worktree has taken in, or is taking in. */
  async base(): Promise<string> {
    const { own, team, worktree } = this;
    const target = (await team.commitOf(`refs/heads/${worktree.target}`)) ?? (await team.head());
    return (await own.commitOf('MERGE_HEAD')) ?? own.git(['merge-base', 'HEAD', target]);
  }

  /** Makes these files of the worktree what they are in `base`, so that they are no part of the work. */
  async revert(names: readonly string[]): Promise<void> {
    if (names.length === 0) return;
    const { own } = this;
    await own.onFiles(['reset', '--quiet', await this.base()], names);
    const tracked = new Set(await own.names(['ls-files', '-z']));
    const files = names.filter((name) => !tracked.has(name)).map((name) => own.fileOf(name));
    for (const file of files) if (!isBehindLink(file)) rmSync(file, { force: true });
    await own.onFiles(
      ['restore'],
      names.filter((name) => tracked.has(name)),
    );
  }
}
