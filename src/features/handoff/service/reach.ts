import path from 'node:path';
import { isInside, pathKey } from '../../../base/paths';
import type { ToolCall } from '../../../core/agent/tool-use';
import { type Touch, commandEffects, OwnRules } from '../../gate';
import { openRepository } from '../git';
import { stampOf } from './outputs';

/** The paths that one tool call writes. */
interface Claim {
  /** Real, in NFC. */
  paths: string[];
  /** It moves or deletes, and so takes all that lies below its paths. */
  isMove: boolean;
  isCommand: boolean;
  /** What it writes may hold changes that are not the desk's. */
  isMixed: boolean;
}

const takesAway = new Set<Touch['how']>(['move', 'remove', 'delete']);
/** A tool call waits for this look, so it is cut short. */
const lookLimitMs = 10_000;

/** The files that one piece of work may have changed, and which of them were changed before it came. */
export class Reach {
  private readonly claims = new Map<string, Claim>();
  /** By file that was uncommitted when the work came to it, its stamp at the time. */
  private readonly found = new Map<string, string>();
  /** Those of them whose changes no desk made. */
  private readonly drafts = new Set<string>();
  /** A script may write anywhere in the desk's `writes` paths, so those count from its first deed. */
  private hasBegun = false;

  constructor(
    private readonly cwd: string,
    private readonly isInOwnPaths: (file: string) => boolean,
  ) {}

  /** Call before the tool runs. `desksFiles` gives the files whose changes desks made earlier. */
  async extend(call: ToolCall, desksFiles: () => Promise<Set<string>>): Promise<void> {
    const claim = claimOf(call);
    if (!this.hasBegun || claim.isMove || !claim.paths.every((file) => this.has(file))) {
      try {
        const known = await desksFiles();
        const isEntered = (file: string): boolean =>
          (covers(claim, file) || this.isInOwnPaths(file)) && !this.has(file);
        for (const file of (await this.changedFiles(lookLimitMs)).filter(isEntered)) {
          this.found.set(file, stampOf(file));
          if (!known.has(file)) this.drafts.add(file);
        }
        this.hasBegun = true;
      } catch {
        // Sync itself reports what is wrong with git.
        claim.isMixed = true;
      }
    }
    // A draft that is moved is still one under its new name.
    claim.isMixed ||= claim.isMove && [...this.drafts].some((file) => covers(claim, file));
    this.claims.set(call.id, claim);
  }

  /** A file tool that failed wrote nothing. A command may have. */
  noteFailure(id: string): void {
    if (this.claims.get(id)?.isCommand === false) this.claims.delete(id);
  }

  has(file: string): boolean {
    return (this.hasBegun && this.isInOwnPaths(file)) || this.claimsOn(file).length > 0;
  }

  /** The uncommitted files that the work changed: alone, or on top of someone else. */
  async result(): Promise<{ own: string[]; mixed: string[] }> {
    const changed = (await this.changedFiles()).filter(
      (file) => this.has(file) && this.found.get(file) !== stampOf(file),
    );
    const isMixed = (file: string): boolean =>
      this.drafts.has(file) || this.claimsOn(file).some((claim) => claim.isMixed);
    return { own: changed.filter((file) => !isMixed(file)), mixed: changed.filter(isMixed) };
  }

  private claimsOn(file: string): Claim[] {
    return [...this.claims.values()].filter((claim) => covers(claim, file));
  }

  private async changedFiles(limitMs?: number): Promise<string[]> {
    const { changes } = await openRepository(this.cwd, limitMs);
    return changes.map(({ file }) => file);
  }
}

function covers({ paths, isMove }: Claim, file: string): boolean {
  return paths.includes(file) || (isMove && paths.some((folder) => isInside(folder, file)));
}

function claimOf(call: ToolCall): Claim {
  const claim = { paths: [], isMove: false, isCommand: call.kind === 'command', isMixed: false };
  try {
    const touches = touchesOf(call).filter(({ how }) => how !== 'discard');
    const paths = touches.flatMap(({ path: file }) => (file ? [pathKey(file)] : []));
    return { ...claim, paths, isMove: touches.some(({ how }) => takesAway.has(how)) };
  } catch {
    // The gate cannot read it either, so it does not run.
    return claim;
  }
}

function touchesOf({ kind, paths, command, shell, cwd }: ToolCall): Omit<Touch, 'rule'>[] {
  if (kind === 'write')
    return paths.map((file) => ({ path: path.resolve(cwd, file), how: 'write' }));
  if (kind !== 'command' || shell) return [];
  const setting = { cwd, env: process.env, rules: new OwnRules() };
  return commandEffects(command ?? '', setting).touches;
}
