import { readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { GitError, isMerging } from '../../base/git';
import { takeOutBorrowed } from './borrowed';
import { linkStatsOf } from './files';
import { keepSpare } from './ignored';
import type { Pair } from './pair';
import { commitFailedText, conflictText, unfinishedRebaseText } from './prompts';

/** Something that the desk has to mend. */
export interface Setback {
  ending: string;
  output: string;
}

/** Whether a file of the team's is never taken from a worktree, as the queue and the handoffs are not. */
export type StaysInTeam = (file: string) => boolean;

const markers = [/^<{7} /m, /^>{7} /m];

/**
 * Commits the desk's work, and merges the team's newer commits into it. All of that happens in the
 * worktree, so that a conflict or a crash never leaves the team's folder half merged. The files that
 * had to be left out are added to `spared`.
 */
export async function gather(
  pair: Pair,
  staysInTeam: StaysInTeam,
  spared: Set<string>,
): Promise<Setback | undefined> {
  try {
    return (await commitWork(pair, staysInTeam, spared)) ?? (await takeInTeams(pair));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return { ending: t('git refused it'), output: commitFailedText(error.complaint) };
  }
}

async function commitWork(
  pair: Pair,
  staysInTeam: StaysInTeam,
  spared: Set<string>,
): Promise<Setback | undefined> {
  const { own, team, worktree } = pair;
  const isInMerge = (await own.commitOf('MERGE_HEAD')) !== undefined;
  if (!isInMerge && isMerging(await own.gitFolder())) {
    return { ending: t('git refused it'), output: unfinishedRebaseText };
  }
  const untold = (await unmergedIn(pair)).filter((name) => !worktree.conflicts.includes(name));
  const unsettled = [
    ...untold,
    ...worktree.conflicts.filter((name) => hasMarkers(own.fileOf(name))),
  ];
  if (unsettled.length > 0) return conflict(pair, unsettled);

  await own.git(['add', '--all']);
  await takeOutBorrowed(pair);
  const changed = await own.differing('--cached', await pair.base());
  const copies = changed.filter((name) => staysInTeam(team.fileOf(name)));
  keepSpare(pair, copies);
  for (const name of copies) spared.add(name);
  await pair.revert(copies);

  if (isInMerge || (await own.differing('--cached', 'HEAD')).length > 0) {
    const message = ['-m', worktree.title, '-m', `Desks-Ticket: ${worktree.ticket}`];
    const words = isInMerge ? ['--no-edit', '--cleanup=strip'] : message;
    await own.git(['commit', '--quiet', ...words], await own.identityFor(worktree.desk));
  }
  pair.update({ conflicts: [] });
  return undefined;
}

async function takeInTeams(pair: Pair): Promise<Setback | undefined> {
  const { own, team, worktree } = pair;
  const message = `Merge ${worktree.title}`;
  const args = ['merge', '--quiet', '--ff', '--no-autostash', '-m', message, await team.head()];
  try {
    await own.git(args, await own.identityFor(worktree.desk));
    return undefined;
  } catch (error) {
    const names = await unmergedIn(pair);
    if (names.length === 0) throw error;
    return conflict(pair, names);
  }
}

async function unmergedIn({ own }: Pair): Promise<string[]> {
  return [...new Set(await own.differing('--diff-filter=U'))];
}

function conflict(pair: Pair, names: readonly string[]): Setback {
  pair.update({ conflicts: [...new Set([...pair.worktree.conflicts, ...names])] });
  return { ending: t('a conflict with newer work'), output: conflictText(names) };
}

/** A desk may have no way to tell git that a conflict is settled, so the file itself is read. */
function hasMarkers(file: string): boolean {
  const text = linkStatsOf(file)?.isFile() ? readFileSync(file, 'latin1') : '';
  return markers.every((marker) => marker.test(text));
}
