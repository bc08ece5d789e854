import { askGit, fieldsOf } from '../../base/git';
import type { PushSource } from './action';
import { addressOf } from './git';

/** What a push would send. Both lists are empty if the remote has it all. */
export interface PushContents {
  /** Newest first, each as its short hash and subject. */
  commits: string[];
  /** The files that they change, from the repository's root. */
  files: string[];
  /** The arguments that make `git log` list those commits. */
  range: string[];
}

/** It goes by what was last fetched, and asks the remote nothing. `undefined` if git cannot tell. */
export async function contentsOf(
  { repository, revisions }: PushSource,
  address: string | undefined,
): Promise<PushContents | undefined> {
  if (revisions.length === 0) return undefined;
  const known = (await remotesAt(repository, address)).map((name) => `--remotes=${name}`);
  const range = ['--not', ...known, '--not', ...revisions, '--'];
  const log = (...format: string[]): Promise<string | undefined> =>
    askGit(repository, ['log', '-z', '--no-show-signature', ...format, ...range]);
  const [commits, files] = await Promise.all([
    log('--format=%h %s'),
    log('--format=', '--name-only', '--no-renames', '--cc'),
  ]);
  if (commits === undefined || files === undefined) return undefined;
  return { commits: fieldsOf(commits), files: [...new Set(fieldsOf(files))].sort(), range };
}

/** The files that a commit made now could take. */
export async function uncommittedFiles(repository: string): Promise<string[]> {
  const status = ['status', '--porcelain', '-z', '--branch', '--no-renames', '-uall'];
  return fieldsOf((await askGit(repository, status)) ?? '')
    .slice(1)
    .map((line) => line.slice(3));
}

async function remotesAt(repository: string, address: string | undefined): Promise<string[]> {
  const listed = (await askGit(repository, ['remote', '-v'])) ?? '';
  return [...listed.matchAll(/^(\S+)\t(.+) \(fetch\)/gm)]
    .filter(([, , url = '']) => addressOf(url, repository) === address)
    .map(([, name = '']) => name);
}
