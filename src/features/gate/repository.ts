import path from 'node:path';
import { isMerging, repositoryRoot } from '../../base/git';
import { statsOf } from '../../base/paths';
import { smallText } from './rules/files';

const maxPackedBytes = 1024 * 1024;

/** A git repository, read from its files: starting git would take longer than a verdict may. */
export class Repository {
  private constructor(
    /** A linked worktree has a folder of its own, and shares the one with the refs. */
    private readonly own: string,
    private readonly shared: string,
  ) {}

  static around(folder: string): Repository | undefined {
    const root = repositoryRoot(folder);
    if (root === undefined) return undefined;
    const marker = path.join(root, '.git');
    const link = statsOf(marker)?.isFile()
      ? smallText(marker)?.replace('gitdir:', '').trim()
      : undefined;
    const own = path.resolve(root, link ?? marker);
    const shared = path.resolve(own, smallText(path.join(own, 'commondir'))?.trim() ?? '');
    return new Repository(own, shared);
  }

  get isMerging(): boolean {
    return isMerging(this.own);
  }

  isOn(branch: string): boolean {
    return smallText(path.join(this.own, 'HEAD'))?.trim() === `ref: refs/heads/${branch}`;
  }

  /** Gives `undefined` where the refs are kept in a form that is not read. */
  hasBranch(name: string): boolean | undefined {
    const ref = `refs/heads/${name}`;
    if (statsOf(path.join(this.shared, ref))?.isFile()) return true;
    if (statsOf(path.join(this.shared, 'reftable'))) return undefined;
    const packed = path.join(this.shared, 'packed-refs');
    return statsOf(packed) ? smallText(packed, maxPackedBytes)?.includes(` ${ref}\n`) : false;
  }
}
