import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as z from 'zod';
import { fieldsOf } from '../../base/git';
import { shortHash } from '../../base/paths';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import type { Git } from './git';

const attemptSchema = z.object({
  /** What git's reflog calls the commit. */
  mark: z.string(),
  files: z.array(z.string()),
});
type Attempt = z.output<typeof attemptSchema>;

const commitsSchema = z.object({
  prints: z.array(z.string()).default([]),
  /** Commits that were begun, and not seen to end. */
  attempts: z.array(attemptSchema).default([]),
});

const keptPrints = 5000;
const keptAttempts = 20;
/** Unlike `git show`, this prints the same whatever the user has configured. */
const describe = ['diff-tree', '-r', '-z', '--root'];

/** The commits that sync made. A commit's own message proves nothing. */
export class OwnCommits {
  private readonly store: Store<typeof commitsSchema>;

  constructor(
    folder: string,
    private readonly git: Git,
  ) {
    this.store = new Store(path.join(stateFolder(folder), 'handoff-commits.json'), commitsSchema);
  }

  async includes(id: string): Promise<boolean> {
    const { prints } = this.store.read();
    return prints.includes(id) || prints.includes(await this.fingerprint(id));
  }

  /** A merge has no changes of its own to be known by, so it is known by its id. */
  async addMerge(id: string): Promise<void> {
    await this.store.update(({ prints, attempts }) => ({
      prints: [...prints, id].slice(-keptPrints),
      attempts,
    }));
  }

  /** Noted before git starts, since git may outlive the office. */
  async begin(files: string[]): Promise<Attempt> {
    const attempt = { mark: `desks-sync-${randomUUID()}`, files };
    await this.store.update(({ prints, attempts }) => ({
      prints,
      attempts: [...attempts, attempt].slice(-keptAttempts),
    }));
    return attempt;
  }

  /** Finds the commit of an attempt. It counts as sync's if it holds no other file. */
  async settle({ mark, files }: Attempt): Promise<{ id: string; isClean: boolean } | undefined> {
    const search = ['rev-list', '--walk-reflogs', `--grep-reflog=${mark}`, 'HEAD', '--'];
    // A hook that commits inherits the mark, and comes later. With no commit yet, there is no reflog.
    const id = (await this.git(search).catch(() => '')).trim().split('\n').at(-1);
    if (!id) return undefined;
    const wanted = new Set(files);
    const held = fieldsOf(await this.git([...describe, '--no-commit-id', '--name-only', id]));
    const isClean = held.every((file) => wanted.has(file));
    const added = isClean ? [await this.fingerprint(id)] : [];
    await this.store.update(({ prints, attempts }) => ({
      prints: [...prints, ...added].slice(-keptPrints),
      attempts: attempts.filter((attempt) => attempt.mark !== mark),
    }));
    return { id, isClean };
  }

  /** Takes in the commits that ended after their office had. */
  async catchUp(): Promise<void> {
    for (const attempt of this.store.read().attempts) await this.settle(attempt);
  }

  /** Of a commit's message and changes, so that it outlasts a rebase but not an amendment. */
  private async fingerprint(id: string): Promise<string> {
    return shortHash(await this.git([...describe, '--format=%B', id]));
  }
}
