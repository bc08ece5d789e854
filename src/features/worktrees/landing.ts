import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { isMerging } from '../../base/git';
import { shownPath } from '../../base/paths';
import { isUnsaved } from '../../base/unsaved';
import { areAlike, linkStatsOf } from './files';
import type { Pair } from './pair';

/* The only steps that touch the team's own checkout. */

/** What keeps finished work out of the team's folder until the user has seen to it. */
export interface Obstacle {
  reason: string;
  /** The uncommitted files in its way, as git names them. */
  edits: string[];
}

const lockTries = 20;
const lockPauseMs = 100;
const maxNamed = 3;

/** Whether the team's checkout can take any merge at all. */
export async function obstacleInTeam({ team, worktree }: Pair): Promise<Obstacle | undefined> {
  const { target } = worktree;
  const because = (reason: string): Obstacle => ({ reason, edits: [] });
  if (isMerging(await team.gitFolder())) {
    return because(t('Its work is merged once the merge or rebase in the folder is finished.'));
  }
  if ((await team.branch()) !== target && (await team.commitOf(`refs/heads/${target}`))) {
    return because(t('Its work is merged once the branch {0} is checked out again.', target));
  }
  // An editor's own git takes the lock for a moment now and then.
  for (let tries = 0; await team.isLocked(); tries++) {
    if (tries === lockTries) {
      return because(
        t(
          'Its work is merged once git has freed its lock. If no git is running, delete .git/index.lock.',
        ),
      );
    }
    await delay(lockPauseMs);
  }
  return undefined;
}

/** The files that the merge changes in the team's folder. */
export async function incoming(pair: Pair): Promise<string[]> {
  return pair.own.differing(await pair.base(), 'HEAD');
}

/** The uncommitted edits that the merge would write over. */
export async function editsInTheWay(pair: Pair): Promise<Obstacle | undefined> {
  const { team, own, folder } = pair;
  const status = await team.status();
  const tracked = new Set(await team.names(['ls-files', '-z']));
  const edits = (await incoming(pair)).filter((name) => {
    const [file, code] = [team.fileOf(name), status.get(name)];
    const isIgnored = !tracked.has(name) && linkStatsOf(file)?.isDirectory() === false;
    const hasThirdVersion = code !== undefined && /^[^ ?]{2}$/.test(code);
    if (isUnsaved(file) || hasThirdVersion) return true;
    return (code !== undefined || isIgnored) && !areAlike(file, own.fileOf(name));
  });
  if (edits.length === 0) return undefined;
  const named = edits.slice(0, maxNamed).map((name) => shownPath(folder, team.fileOf(name)));
  const reason = t(
    'Its work is merged once the edits to {0} are committed or discarded.',
    [...named, ...(edits.length > maxNamed ? ['…'] : [])].join(', '),
  );
  return { reason, edits };
}

/** Moves the team's branch on to the worktree's. Git refuses if it has moved, or an edit is in the way. */
export async function fastForward(pair: Pair): Promise<void> {
  const { team, own } = pair;
  const status = await team.status();
  // A merge that was cut off has written some of its files already.
  const written = (await incoming(pair)).filter(
    (name) => /^[ ?]/.test(status.get(name) ?? '') && areAlike(team.fileOf(name), own.fileOf(name)),
  );
  await team.onFiles(['add'], written);
  const careful = ['--ff-only', '--no-autostash', '--no-overwrite-ignore'];
  await team.git(['merge', '--quiet', ...careful, await own.head()]);
}

/** At the user's word, commits their edits that are in the way, and nothing else. */
export async function commitEdits(pair: Pair): Promise<void> {
  const { team, worktree } = pair;
  const { edits = [] } = (await editsInTheWay(pair)) ?? {};
  const status = await team.status();
  await team.onFiles(
    ['add'],
    edits.filter((name) => status.get(name) === '??'),
  );
  const message = `Save edits before merging ${worktree.title}`;
  const saved = edits.filter((name) => status.has(name));
  await team.onFiles(
    ['commit', '--quiet', '--only', '-m', message],
    saved,
    await team.identityFor('Desks'),
  );
}
