import path from 'node:path';
import { repositoryRoot } from '../../base/git';
import { isInside, realPath } from '../../base/paths';
import { desksHome, stateFolder } from '../../base/state';

/** Where the worktrees of a team's tickets lie. Each folder in it mirrors the team's repository. */
export class WorktreePaths {
  readonly folder: string;
  /** What each of its folders stands for. A project's own repository lies as deep in both. */
  private readonly mirrored: string;

  constructor(team: string) {
    // Beside the private state, which no desk may touch.
    this.folder = path.join(realPath(desksHome()), 'worktrees', path.basename(stateFolder(team)));
    this.mirrored = repositoryRoot(team) ?? team;
  }

  /** The place of one of the team's paths in the worktree called `name`. */
  copyOf(file: string, name: string): string {
    return path.join(this.folder, name, path.relative(this.mirrored, file));
  }

  /** The team's path that a real path in a worktree stands for. Any other stands for itself. */
  originalOf(file: string): string {
    if (!file.startsWith(this.folder + path.sep) || !isInside(this.folder, file)) return file;
    const [, ...rest] = path.relative(this.folder, file).split(path.sep);
    return path.join(this.mirrored, ...rest);
  }
}
