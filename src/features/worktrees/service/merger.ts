import { t } from '@vscode/l10n';
import { GitError } from '../../../base/git';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import type { MergeVerdict, CheckResult } from '../../queue';
import { borrowSetup } from '../borrowed';
import { copy, linkStatsOf } from '../files';
import { gather, type StaysInTeam } from '../gather';
import { hasRoomFor, keepSpare, untrackedWork } from '../ignored';
import { editsInTheWay, fastForward, incoming, obstacleInTeam, type Obstacle } from '../landing';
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
}

/** The user, or sync, may commit at the very moment of the merge. */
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
      const attempt = { pair, stays: staysInTeam(this.office), spared: new Set<string>() };
      const setback = check && (await this.getReady(attempt));
      if (setback) return setback;
      const result = await check?.();
      if (result?.passed === false) return result;
      const verdict = await this.land(attempt, signal);
      return verdict.merge === 'done' ? { ...verdict, check: result } : verdict;
    };
    return this.turns.take(worktree.repository, () => this.worktrees.inTurn(worktree, run));
  }

  /** Leaves the worktree as the team's folder will be after the merge, or says what hinders that. */
  private async getReady({ pair, stays, spared }: Attempt): Promise<MergeVerdict | undefined> {
    const waitFor = (obstacle: Obstacle | undefined): MergeVerdict | undefined => {
      if (!obstacle) return undefined;
      const { state } = pair.worktree;
      pair.update({ state: state === 'unmerged' ? state : 'waiting', reason: obstacle.reason });
      return { merge: 'waits', refusal: obstacle.reason };
    };
    const waiting = waitFor(await obstacleInTeam(pair));
    if (waiting) return waiting;
    const setback = await gather(pair, stays, spared);
    await borrowSetup(pair, this.worktrees.cwdOf(pair.worktree));
    return setback
      ? { merge: 'failed', passed: false, ...setback }
      : waitFor(await editsInTheWay(pair));
  }

  private async land(attempt: Attempt, signal: AbortSignal): Promise<MergeVerdict> {
    for (let tries = 1; ; tries++) {
      const setback = await this.getReady(attempt);
      if (setback) return setback;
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
  private async bringOver({ pair, stays, spared }: Attempt): Promise<string> {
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
    const report =
      names.length > 0 ? t('Merged as {0}.', commit) : t('There was nothing to merge.');
    const count = spared.size + left.length;
    if (count === 0) return report;
    return `${report} ${t("Files left out, so as not to replace the folder's own: {0}. They are kept for 30 days in {1}", count, spare)}`;
  }
}
