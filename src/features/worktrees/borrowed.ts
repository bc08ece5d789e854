import { existsSync } from 'node:fs';
import path from 'node:path';
import { areAlike, copy, fingerprintOf, linkStatsOf } from './files';
import type { Pair } from './pair';

/*
 * A checkout has only what is committed. A desk must have the team's rules and instructions as they
 * are now, so those are copied in while it works, and taken out again before its work is committed.
 */

const setup = ['.claude', '.mcp.json', 'CLAUDE.md', 'CLAUDE.local.md', '.gitignore'];
const includeFile = '.worktreeinclude';

/** Copies the untracked files that `.worktreeinclude` names into a new worktree. */
export async function copyIncluded(pair: Pair): Promise<void> {
  const { team, own } = pair;
  const lists = [...new Set([team.top, pair.folder])].map((at) => path.join(at, includeFile));
  if (!lists.some((list) => existsSync(list))) return;
  const untracked = ['ls-files', '-z', '--others'];
  const names = await team.names([
    ...untracked,
    '--ignored',
    `--exclude-per-directory=${includeFile}`,
  ]);
  const unignored = new Set(await team.names([...untracked, '--exclude-standard']));
  const isBorrowed = (name: string): boolean =>
    unignored.has(name) || name.split('/').some((part) => setup.includes(part));
  lend(pair, names.filter(isBorrowed));
  for (const name of names.filter((one) => !isBorrowed(one)))
    copy(team.fileOf(name), own.fileOf(name));
}

/** The borrowed files that the desk has left as they were. One that it changed is its work. */
export function unchangedBorrowed({ own, worktree }: Pair): string[] {
  return Object.entries(worktree.borrowed)
    .filter(([name, print]) => fingerprintOf(own.fileOf(name)) === print)
    .map(([name]) => name);
}

/** Gives the files that were taken out. */
export async function takeOutBorrowed(pair: Pair): Promise<string[]> {
  const names = unchangedBorrowed(pair);
  await pair.revert(names);
  return names;
}

/** Brings the setup of `cwd`, a folder of the team's, up to date in the worktree. */
export async function borrowSetup(pair: Pair, cwd: string): Promise<void> {
  const { team, own, worktree } = pair;
  await takeOutBorrowed(pair);
  const parts = path.relative(team.top, cwd).split(path.sep).filter(Boolean);
  const places = ['', ...parts].flatMap((_, depth) =>
    setup.map((name) => `:(literal)${[...parts.slice(0, depth), name].join('/')}`),
  );
  const found = await team.names(['ls-files', '-z', '--cached', '--others', '--', ...places]);
  const wanted = [...new Set([...found, ...Object.keys(worktree.borrowed)])].filter(
    (name) => linkStatsOf(team.fileOf(name)) && !areAlike(team.fileOf(name), own.fileOf(name)),
  );
  if (wanted.length === 0) return;
  const changed = new Set(await own.differing(await pair.base()));
  const tracked = new Set(await own.names(['ls-files', '-z']));
  const isUntouched = (name: string): boolean =>
    !changed.has(name) && (tracked.has(name) || !linkStatsOf(own.fileOf(name)));
  lend(pair, wanted.filter(isUntouched));
}

/** They are noted first, so that after a crash none is taken for the desk's work. */
function lend(pair: Pair, names: readonly string[]): void {
  const { team, own, worktree } = pair;
  const prints = names.map((name) => [name, fingerprintOf(team.fileOf(name))] as const);
  const files = Object.fromEntries(prints.filter(([, print]) => print !== ''));
  pair.update({ borrowed: { ...worktree.borrowed, ...files } });
  for (const name of Object.keys(files)) copy(team.fileOf(name), own.fileOf(name));
}
