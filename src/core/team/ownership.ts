import path from 'node:path';
import picomatch from 'picomatch';
import { withPlainParentheses } from '../../base/glob';
import { cleanPattern, folded, isAtOrBelow, resolved } from '../../base/path-patterns';
import { caseless } from '../../base/unicode';
import type { Desk, Team } from './team';
import { WorktreePaths } from './worktree-paths';

/** What one desk claims. */
export interface Claimant {
  name: string;
  /** The folder from which its patterns are read. */
  cwd: string;
  writes: readonly string[];
  /** A real path. */
  handoff?: string;
}

interface Claim {
  desk: string;
  /** The real path before the first wildcard. */
  place: string;
  /** The same, folded. */
  base: string;
  /** Whether its pattern shows that the place is a folder. */
  isFolder?: boolean;
  /** Tests what follows the base. Without it, all below the base is claimed. */
  isMatch?: (relative: string) => boolean;
  /** What the desk's patterns that begin with `!` leave out. */
  except?: Claim[];
}

/** Who owns which path. Every path that it is asked about must be a real path. */
export class Ownership {
  private readonly claims: Claim[];
  private readonly handoffs: Claim[];

  constructor(
    claimants: readonly Claimant[],
    private readonly worktrees?: WorktreePaths,
  ) {
    this.claims = claimants.flatMap(claimsOf);
    this.handoffs = claimants.flatMap(({ name, handoff }) =>
      handoff ? [{ desk: name, place: handoff, base: folded(handoff) }] : [],
    );
  }

  static of({ desks, folder }: Team, handoffOf: (desk: Desk) => string | undefined): Ownership {
    return new Ownership(
      desks.map((desk) => ({ ...desk, writes: desk.desk.writes ?? [], handoff: handoffOf(desk) })),
      new WorktreePaths(folder),
    );
  }

  /** A handoff belongs to its desk alone, even inside another desk's paths. */
  ownersOf(file: string): string[] {
    const wanted = this.keyOf(file);
    const keepers = this.handoffs.filter(({ base }) => base === wanted);
    return desksOf(
      keepers.length > 0 ? keepers : this.claims.filter((claim) => covers(claim, wanted)),
    );
  }

  /** The files and folders that belong wholly to other desks, and so can be closed to `desk` by path. */
  wholePlacesOfOthers(desk: string): { place: string; isFolder: boolean }[] {
    const meets = (a: Claim, b: Claim): boolean => isAtOrBelow(a.base, b.base);
    const own = this.claims.filter((claim) => claim.desk === desk);
    const whole = this.claims.filter(
      (claim) =>
        !claim.isMatch &&
        !claim.except?.some((left) => meets(claim, left) || meets(left, claim)) &&
        !own.some((mine) => meets(claim, mine) || covers(mine, claim.base)),
    );
    return [...this.handoffs, ...whole]
      .filter((claim) => claim.desk !== desk)
      .map(({ place, isFolder = false }) => ({ place, isFolder }));
  }

  /** The desks other than `desk` that alone own something below a folder. */
  othersBelow(folder: string, desk: string): string[] {
    const wanted = this.keyOf(folder);
    return desksOf(
      [...this.handoffs, ...this.claims].filter(
        ({ base }) => isAtOrBelow(wanted, base) && !this.ownersOf(base).includes(desk),
      ),
    ).filter((owner) => owner !== desk);
  }

  /** A file in a worktree belongs to whoever owns the file that it will be merged into. */
  private keyOf(file: string): string {
    return folded(this.worktrees?.originalOf(file) ?? file);
  }
}

function claimsOf({ name, cwd, writes }: Claimant): Claim[] {
  // People also write `/out/**` for the folder's own `out`, as in .gitignore.
  const claims = (pattern: string): Claim[] =>
    [pattern, ...(pattern.startsWith('/') ? [`.${pattern}`] : [])].map((spelling) =>
      claimOf(name, cwd, spelling),
    );
  const patterns = writes.map((pattern) => pattern.trim()).filter(Boolean);
  const except = patterns
    .filter((pattern) => pattern.startsWith('!'))
    .flatMap((pattern) => claims(pattern.slice(1)));
  return patterns
    .filter((pattern) => !pattern.startsWith('!'))
    .flatMap(claims)
    .map((claim) => ({ ...claim, except }));
}

function claimOf(desk: string, cwd: string, pattern: string): Claim {
  const clean = withPlainParentheses(cleanPattern(pattern));
  const { base, glob } = picomatch.scan(clean, { unescape: true });
  const place = resolved(path.resolve(cwd, base));
  const claim = {
    desk,
    place,
    base: folded(place),
    isFolder: glob !== '' || pattern.endsWith('/'),
  };
  if (glob === '' || glob === '**') return claim;
  const lower = caseless(glob);
  return { ...claim, isMatch: picomatch([lower, `${lower}/**`], { dot: true }) };
}

function covers({ base, isMatch, except }: Claim, file: string): boolean {
  if (!isAtOrBelow(base, file) || except?.some((left) => covers(left, file))) return false;
  return !isMatch || (file !== base && isMatch(file.slice(base.length + 1)));
}

function desksOf(claims: Claim[]): string[] {
  return [...new Set(claims.map(({ desk }) => desk))];
}
