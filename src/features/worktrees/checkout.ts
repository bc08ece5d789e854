import { existsSync } from 'node:fs';
import path from 'node:path';
import { askGit, fieldsOf, runGit } from '../../base/git';

/** A checkout of a large repository, or a commit hook that runs its tests, takes minutes. */
const limitMs = 10 * 60_000;

/** One working tree of a repository: the team's, or a ticket's. File names start at its top. */
export class Checkout {
  constructor(readonly top: string) {}

  fileOf(name: string): string {
    return path.join(this.top, name);
  }

  nameOf(file: string): string {
    return path.relative(this.top, file).replaceAll(path.sep, '/');
  }

  async git(args: string[], env?: Record<string, string>): Promise<string> {
    return (await runGit(this.top, args, { limitMs, env })).trim();
  }

  /** For a command whose arguments include `-z`. */
  async names(args: string[]): Promise<string[]> {
    return fieldsOf(await runGit(this.top, args, { limitMs }));
  }

  /** Runs a command on any number of files, or not at all if there are none. */
  async onFiles(
    args: string[],
    names: readonly string[],
    env?: Record<string, string>,
  ): Promise<void> {
    if (names.length === 0) return;
    const input = names.map((name) => `:(literal)${name}`).join('\0');
    const fromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];
    await runGit(this.top, [...args, ...fromInput], { limitMs, input, env });
  }

  /** The commit that a name stands for, if it stands for one. */
  commitOf(name: string): Promise<string | undefined> {
    return askGit(this.top, ['rev-parse', '--quiet', '--verify', `${name}^{commit}`]);
  }

  head(): Promise<string> {
    return this.git(['rev-parse', 'HEAD']);
  }

  /** Empty if none is checked out. */
  branch(): Promise<string> {
    return this.git(['branch', '--show-current']);
  }

  gitFolder(): Promise<string> {
    return this.git(['rev-parse', '--absolute-git-dir']);
  }

  async isLocked(): Promise<boolean> {
    return existsSync(path.join(await this.gitFolder(), 'index.lock'));
  }

  /** The files in which `git diff` with these arguments finds a difference. */
  differing(...args: string[]): Promise<string[]> {
    return this.names(['diff', '--name-only', '-z', '--no-renames', ...args, '--']);
  }

  /** By uncommitted file, git's two letters of status. */
  async status(): Promise<Map<string, string>> {
    const args = ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames'];
    return new Map((await this.names(args)).map((line) => [line.slice(3), line.slice(0, 2)]));
  }

  /** What lets `name` commit on a computer where git has never been told who the user is. */
  async identityFor(name: string): Promise<Record<string, string>> {
    if (await askGit(this.top, ['var', 'GIT_COMMITTER_IDENT'])) return {};
    const email = 'desks@localhost';
    return {
      ...{ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email },
      ...{ GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email },
    };
  }
}
