import { lstatSync, readdirSync, type Stats } from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { isPlaceholder, placeholderNames } from '../../agents';
import { InputError } from '../../base/errors';
import { folded } from '../../base/path-patterns';
import { realPath } from '../../base/paths';
import { desksHome } from '../../base/state';
import { isDraft } from '../../base/text';
import { unlessUnreadable } from './copies';
import type { Limits } from './limits';
import { RebuiltFolders } from './rebuilt';
import type { Seen, Snapshot } from './snapshot';
import { lacksCopy } from './version';

/** A path that may no longer be as the snapshot has it. */
export interface Difference {
  file: string;
  was: Seen | undefined;
  /** Missing if nothing is there now. */
  stats: Stats | undefined;
  skipped?: Seen['skipped'];
  /** Whether it only came into view or went out of it, as when `.gitignore` is edited. */
  isUnchanged: boolean;
}

/** By folded name, the ways down to the paths that are wanted. No scope means all that lies below. */
type Scope = Map<string, Scope | undefined>;

const quietly = { throwIfNoEntry: false } as const;
const turnMs = 20;

/**
 * Gives a function to await in long loops, so that the office goes on answering. The loops call the
 * file system synchronously, which is five times as quick for small files.
 */
export function takingTurns(): () => Promise<void> | undefined {
  let turnEnds = performance.now() + turnMs;
  return () =>
    performance.now() < turnEnds
      ? undefined
      : nextTurn().then(() => void (turnEnds = performance.now() + turnMs));
}

/** Compares a folder, or only the paths `only` and what lies below them, with its snapshot. */
export async function differencesFrom(
  snapshot: Snapshot,
  limits: Limits,
  only?: readonly string[],
): Promise<Difference[]> {
  const { root } = snapshot;
  const found: Difference[] = [];
  const rebuilt = new RebuiltFolders(root);
  const privateState = realPath(desksHome());
  const giveWay = takingTurns();
  let entries = 0;

  const loseAllIn = (folder: string, isUnchanged: boolean): void => {
    for (const [file, was] of snapshot.below(folder)) {
      found.push({ file, was, stats: undefined, isUnchanged });
    }
  };

  const lose = (file: string, was: Seen): void => {
    found.push({ file, was, stats: undefined, isUnchanged: false });
    loseAllIn(file, false);
  };

  const enter = async (
    { file, was, stats, isUnchanged }: Difference,
    scope: Scope | undefined,
  ): Promise<void> => {
    const names = path.basename(file) === '.git' ? 'history' : (namesIn(file) ?? 'unreadable');
    const skipped = Array.isArray(names)
      ? rebuilt.has(file, names)
        ? 'rebuilt'
        : undefined
      : names;
    if (was?.version.kind !== 'folder' || was.skipped !== skipped) {
      found.push({ file, was, stats, skipped, isUnchanged });
    }
    if (skipped === 'rebuilt') loseAllIn(file, true);
    if (skipped || !Array.isArray(names)) return;
    // A folder that was closed only for a while is compared with what it held before.
    const isNewInView = was?.skipped !== undefined && snapshot.entriesIn(file).size === 0;
    await visit(file, names, isNewInView ? undefined : scope, isUnchanged || isNewInView);
  };

  const visit = async (
    folder: string,
    names: string[],
    scope: Scope | undefined,
    isUnchanged: boolean,
  ): Promise<void> => {
    entries += scope ? 0 : names.length;
    if (entries > limits.folderEntries) {
      throw new InputError(
        t('{0} holds more than the limit of {1} files.', root, limits.folderEntries),
      );
    }
    const known = snapshot.entriesIn(folder);
    const prefix = path.join(folder, path.sep);
    const isWanted = (name: string): boolean => !scope || scope.has(folded(name));
    let stillThere = 0;
    for (const [at, name] of names.entries()) {
      if (at % 256 === 0) await giveWay();
      const file = prefix + name;
      if (!isWanted(name) || isDraft(name) || file === privateState) continue;
      const was = known.get(name);
      const stats = unlessUnreadable(() => lstatSync(file, quietly));
      if (was) stillThere++;
      if (stats?.isDirectory()) {
        await enter({ file, was, stats, isUnchanged }, scope?.get(folded(name)));
      } else if (name !== '.git' && (stats?.isFile() || stats?.isSymbolicLink())) {
        if (
          was
            ? isAsSeen(was, stats, limits)
            : placeholderNames.includes(name) && isPlaceholder(stats)
        )
          continue;
        found.push({ file, was, stats, isUnchanged });
        if (was?.version.kind === 'folder') loseAllIn(file, false);
      } else if (was) {
        lose(file, was);
      }
    }
    if (stillThere === known.size) return;
    const present = new Set(names);
    for (const [name, was] of known) {
      if (!present.has(name) && isWanted(name)) lose(prefix + name, was);
    }
  };

  const names = namesIn(root);
  if (!names) throw new InputError(t('{0} cannot be read.', root));
  await visit(root, names, only && scopeOf(root, only), false);
  return found;
}

function namesIn(folder: string): string[] | undefined {
  return unlessUnreadable(() => readdirSync(folder));
}

/** A file that could have a copy and has none is tried again each time. */
function isAsSeen(was: Seen, stats: Stats, limits: Limits): boolean {
  if (lacksCopy(was.version) && stats.size <= limits.fileBytes) return false;
  return was.ctimeMs === stats.ctimeMs && hasSameStamp(was, stats);
}

export function hasSameStamp(was: Seen, stats: Stats): boolean {
  return was.mtimeMs === stats.mtimeMs && was.size === stats.size && was.ino === stats.ino;
}

function scopeOf(root: string, files: readonly string[]): Scope | undefined {
  const top: Scope = new Map();
  for (const file of files) {
    if (file === root) return undefined;
    const names = folded(file).slice(folded(root).length).split('/').filter(Boolean);
    let scope: Scope | undefined = top;
    for (const [at, name] of names.entries()) {
      if (at === names.length - 1) scope?.set(name, undefined);
      else if (!scope?.has(name)) scope?.set(name, new Map());
      scope = scope?.get(name);
    }
  }
  return top;
}
