import path from 'node:path';
import picomatch from 'picomatch';
import { cleanPattern, folded, isAtOrBelow, resolved } from './paths';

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
  /** The part before the first wildcard, folded. */
  base: string;
  /** Tests what follows the base. Without it, all below the base is claimed. */
  isMatch?: (relative: string) => boolean;
}

/** Who owns which path. Every path that it is asked about must be a real path. */
export class Ownership {
  private readonly claims: Claim[];
  private readonly handoffs: Claim[];

  constructor(claimants: readonly Claimant[]) {
    this.claims = claimants.flatMap(({ name, cwd, writes }) =>
      writes.filter((pattern) => pattern.trim()).map((pattern) => claimOf(name, cwd, pattern)),
    );
    this.handoffs = claimants.flatMap(({ name, handoff }) =>
      handoff ? [{ desk: name, base: folded(handoff) }] : [],
    );
  }

  /** A handoff belongs to its desk alone, even inside another desk's paths. */
  ownersOf(file: string): string[] {
    const wanted = folded(file);
    const keepers = this.handoffs.filter(({ base }) => base === wanted);
    return desksOf(
      keepers.length > 0 ? keepers : this.claims.filter((claim) => covers(claim, wanted)),
    );
  }

  /** The desks other than `desk` that alone own something below a folder. */
  othersBelow(folder: string, desk: string): string[] {
    const wanted = folded(folder);
    return desksOf(
      [...this.handoffs, ...this.claims].filter(
        ({ base }) => isAtOrBelow(wanted, base) && !this.ownersOf(base).includes(desk),
      ),
    ).filter((owner) => owner !== desk);
  }
}

function claimOf(desk: string, cwd: string, pattern: string): Claim {
  const clean = cleanPattern(pattern).replace(/[()]/g, '\\$&');
  const { base, glob } = picomatch.scan(clean, { unescape: true });
  const claim = { desk, base: folded(resolved(path.resolve(cwd, base))) };
  if (glob === '' || glob === '**') return claim;
  const lower = glob.normalize().toLowerCase();
  return { ...claim, isMatch: picomatch([lower, `${lower}/**`], { dot: true }) };
}

function covers({ base, isMatch }: Claim, file: string): boolean {
  if (!isAtOrBelow(base, file)) return false;
  return !isMatch || (file !== base && isMatch(file.slice(base.length + 1)));
}

function desksOf(claims: Claim[]): string[] {
  return [...new Set(claims.map(({ desk }) => desk))];
}
