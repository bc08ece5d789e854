import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { askGit, GitError, runGit } from '../../base/git';

const copyLimitMs = 30 * 60_000;

/** A private copy of a repository's commits. Commands must write `.git`, so a script can destroy it. */
export class GitCopy {
  private readonly gitFolder: string;

  constructor(
    private readonly root: string,
    readonly folder: string,
  ) {
    this.gitFolder = path.join(root, '.git');
  }

  /** On one disk, git links the objects rather than copying them. */
  async refresh(): Promise<void> {
    const [refs, copied] = await Promise.all([tipsIn(this.gitFolder), tipsIn(this.folder)]);
    if (!refs || refs === copied) return;
    const options = { limitMs: copyLimitMs };
    if (copied === undefined) {
      rmSync(this.folder, { recursive: true, force: true });
      await runGit(
        this.root,
        ['clone', '--mirror', '--quiet', this.gitFolder, this.folder],
        options,
      );
    } else {
      const fetch = [
        'fetch',
        '--quiet',
        '--prune',
        '--update-shallow',
        this.gitFolder,
        '+refs/*:refs/*',
      ];
      await runGit(this.root, [`--git-dir=${this.folder}`, ...fetch], options);
    }
    for (const name of ['HEAD', 'config'])
      copyFileSync(path.join(this.gitFolder, name), path.join(this.folder, `${name}.kept`));
  }

  /** Whether the repository lacks a commit that was the tip of a branch or tag at the last refresh. */
  async hasLostCommits(): Promise<boolean> {
    const tips = await tipsIn(this.folder);
    if (!tips) return false;
    const input = `${tips.replace(/ .*/g, '')}\n`;
    const args = [`--git-dir=${this.gitFolder}`, 'cat-file', '--batch-check'];
    try {
      return (await runGit(this.folder, args, { input })).includes(' missing');
    } catch (error) {
      // Only git's own refusal says that it is no repository any more.
      if (error instanceof GitError) return true;
      throw error;
    }
  }

  /** Keeps it from being refreshed from what is left. */
  moveTo(folder: string): void {
    renameSync(this.folder, folder);
  }

  /** Changes no file in the working folder. A branch that has gone on since is left, beside `restored/NAME`. */
  async restore(): Promise<void> {
    const missing = ['HEAD', 'config'].filter(
      (name) => !existsSync(path.join(this.gitFolder, name)),
    );
    const git = (...args: string[]): Promise<string> =>
      runGit(this.root, args, { limitMs: copyLimitMs });
    await git('init', '--quiet');
    for (const name of missing)
      copyFileSync(path.join(this.folder, `${name}.kept`), path.join(this.gitFolder, name));
    const fetch = [
      'fetch',
      '--quiet',
      '--update-head-ok',
      '--update-shallow',
      '--no-tags',
      this.folder,
    ];
    await git(...fetch, 'refs/*:refs/*').catch(() =>
      git(...fetch, '+refs/heads/*:refs/heads/restored/*'),
    );
    if (!existsSync(path.join(this.gitFolder, 'index'))) await git('reset', '--quiet');
  }
}

function tipsIn(gitFolder: string): Promise<string | undefined> {
  if (!existsSync(gitFolder)) return Promise.resolve(undefined);
  return askGit(gitFolder, [
    `--git-dir=${gitFolder}`,
    'for-each-ref',
    '--format=%(objectname) %(refname)',
  ]);
}
