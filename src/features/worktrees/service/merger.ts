import { t } from '@vscode/l10n';
import { GitError } from '../../../base/git';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import type { MergeVerdict, CheckResult } from '../../queue';
import { borrowSetup } from '../borrowed';
import { copy, linkStatsOf } from '../files';
import { gather, type StaysInTeam } from '../gather';
import { hasRoomFor, keepSpare, setAsideWritten, untrackedWork } from '../ignored';
import { editsInTheWay, fastForward, incoming, obstacleInTeam } from '../landing';
import type { Pair } from '../pair';
import type { Worktree } from '../worktree';
import { staysInTeam } from './guard';
import { Turns } from '../../../base/turns';
import type { Worktrees } from './worktrees';

/** One try at merging a worktree. */
interface Attempt {
  pair: Pair;
  stays: StaysInTeam;
  /** The files that are left out. */
  spared: Set<string>;
  /** The files that the check wrote. */
  byCheck: Set<string>;
  /** The latest of the team's commits when the check began. */
  checkedWith?: string;
}

/** The user, or sync, may commit during the check, or at the very moment of the merge. */
const maxTries = 3;

/** Merges a repository's tickets one at a time, so that each is checked with all that came before. */
export class Merger {
  private readonly turns = new Turns();
  private readonly landings = new Set<Promise<unknown>>();

  constructor(
    private readonly office: Office,
    private readonly worktrees: Worktrees,
  ) {
    office.lifetime.onClose(() => Promise.allSettled(this.landings));
  }

  merge(
    worktree: Worktree,
    check: (() => Promise<CheckResult>) | undefined,
    signal: AbortSignal,
  ): Promise<MergeVerdict | CheckResult> {
    const run = async (): Promise<MergeVerdict | CheckResult> => {
      signal.throwIfAborted();
      const pair = await this.worktrees.checkedOut(worktree);
      const stays = staysInTeam(this.office);
      const attempt: Attempt = { pair, stays, spared: new Set(), byCheck: new Set() };
      for (let checks = 0; checks < maxTries; checks++) {
        const setback = check && (await this.getReady(attempt));
        if (setback) return setback;
        const result = check && (await this.runCheck(attempt, check));
        if (result?.passed === false) return result;
        const verdict = await this.land(attempt, signal);
        if (verdict === 'overtaken') continue;
        return verdict.merge === 'done' ? { ...verdict, check: result } : verdict;
      }
      return waitFor(pair, t('Its work is merged once its check has run with the latest commits.'));
    };
    return this.turns.takeFor(worktree.repository, () => this.worktrees.inTurn(worktree, run));
  }

  /** Leaves the worktree as the team's folder will be after the merge, or says what hinders that. */
  private async getReady({ pair, stays, spared }: Attempt): Promise<MergeVerdict | undefined> {
    const obstacle = await obstacleInTeam(pair);
    if (obstacle) return waitFor(pair, obstacle.reason);
    const setback = await gather(pair, stays, spared);
    await borrowSetup(pair, this.worktrees.cwdOf(pair.worktree));
    if (setback) return { merge: 'failed', passed: false, ...setback };
    const edits = await editsInTheWay(pair);
    return edits && waitFor(pair, edits.reason);
  }

  /** What a check writes is no part of the work, whether or not it passes. */
  private async runCheck(
    attempt: Attempt,
    check: () => Promise<CheckResult>,
  ): Promise<CheckResult> {
    const { pair } = attempt;
    attempt.checkedWith = await pair.base();
    const before = new Set((await this.worktrees.contentsOf(pair)).files);
    const result = await check();
    const { files } = await this.worktrees.contentsOf(pair);
    const made = files.filter((file) => !before.has(file));
    for (const name of await setAsideWritten(pair, made)) attempt.byCheck.add(name);
    return result;
  }

  private async land(attempt: Attempt, signal: AbortSignal): Promise<MergeVerdict | 'overtaken'> {
    for (let tries = 1; ; tries++) {
      const setback = await this.getReady(attempt);
      if (setback) return setback;
      if (await isOvertaken(attempt)) return 'overtaken';
      signal.throwIfAborted();
      const landing = this.bringOver(attempt);
      this.landings.add(landing);
      try {
        return { merge: 'done', report: await landing };
      } catch (error) {
        if (!(error instanceof GitError) || tries === maxTries) throw error;
      } finally {
        this.landings.delete(landing);
      }
    }
  }

  /** What this does to the team's folder becomes the ticket's change, to review and undo. */
  private async bringOver({ pair, stays, spared, byCheck }: Attempt): Promise<string> {
    const { team, own, worktree } = pair;
    const changes = changesIn(this.office);
    const { files } = await this.worktrees.contentsOf(pair);
    const ignored = await untrackedWork(pair, files);
    const fits = (name: string): boolean => !stays(team.fileOf(name)) && hasRoomFor(pair, name);
    const carried = new Set(ignored.filter(fits));
    const names = [...(await incoming(pair)), ...carried];

    await changes.duringMerge(
      worktree,
      names.map((name) => team.fileOf(name)),
      async () => {
        await fastForward(pair);
        for (const name of carried) {
          if (linkStatsOf(team.fileOf(name))) carried.delete(name);
          else copy(own.fileOf(name), team.fileOf(name));
        }
      },
    );
    const left = ignored.filter((name) => !carried.has(name));
    const spare = keepSpare(pair, left);
    pair.update({ settledAt: Date.now(), state: 'working', reason: undefined });
    await changes.forgetIn(worktree.ticket, own.top);

    const commit = await team.git(['rev-parse', '--short', 'HEAD']);
    const count = spared.size + left.length;
    return [
      names.length > 0 ? t('Merged as {0}.', commit) : t('There was nothing to merge.'),
      count > 0 &&
        t(
          "Files left out, so as not to replace the folder's own: {0}. They are kept for 30 days in {1}",
          count,
          spare,
        ),
      byCheck.size > 0 &&
        t(
          'Files that the check wrote, which were left out: {0}. They are kept for 30 days in {1}',
          byCheck.size,
          spare,
        ),
    ]
      .filter(Boolean)
      .join(' ');
  }
}

function waitFor(pair: Pair, reason: string): MergeVerdict {
  const { state } = pair.worktree;
  pair.update({ state: state === 'unmerged' ? state : 'waiting', reason });
  return { merge: 'waits', refusal: reason };
}

/** Whether commits have come in that the check did not see. Sync's of the board do not count. */
async function isOvertaken({ pair, stays, checkedWith }: Attempt): Promise<boolean> {
  if (checkedWith === undefined) return false;
  const names = await pair.own.differing(checkedWith, await pair.base());
  return names.some((name) => !stays(pair.team.fileOf(name)));
}
