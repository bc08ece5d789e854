import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { watch } from 'chokidar';
import { isInside } from './paths';
import { isDraft } from './text';

export interface Watcher {
  /** Settles once changes are being seen. Read the files after this, and no change is missed. */
  readonly ready: Promise<void>;
  dispose(): void;
}

/**
 * Watches files and whole folders, which need not exist yet. Changes that come together are
 * reported together, as absolute paths, a few milliseconds after the first.
 */
export function watchPaths(
  targets: readonly string[],
  onChange: (files: string[]) => void,
  ignore: (file: string) => boolean = () => false,
): Watcher {
  const isWanted = (file: string): boolean => targets.some((target) => holds(target, file));
  const isOnTheWay = (file: string): boolean => targets.some((target) => holds(file, target));
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  const roots = [...new Set(targets.map((target) => nearestFolderAbove(target)))];
  const watcher = watch(roots, {
    // On Windows and macOS, `auto` hears of every change below a root, wanted or not.
    backend: roots.some(isVast) ? 'native' : 'auto',
    ignoreInitial: true,
    ignorePermissionErrors: true,
    atomic: false,
    ignored: (file) => (isWanted(file) ? isDraft(file) || ignore(file) : !isOnTheWay(file)),
  });
  watcher.on('error', (error) => console.error('Desks cannot watch', targets, error));
  watcher.on('all', (_event, file) => {
    const holders = targets.filter((target) => holds(target, file));
    if (holders.length === 0) return;
    for (const target of holders) changed.add(spelledAs(target, path.resolve(file)));
    timer ??= setTimeout(() => {
      const files = [...changed];
      changed.clear();
      timer = undefined;
      onChange(files);
    }, 3);
  });

  return {
    ready: new Promise((resolve) => {
      if (targets.length === 0) resolve();
      else watcher.once('ready', resolve);
    }),
    dispose() {
      clearTimeout(timer);
      void watcher.close();
    },
  };
}

/** There, `queue` opens the folder `Queue`, whose changes are then told under that name. */
const ignoresCase = process.platform === 'win32' || process.platform === 'darwin';

function holds(folder: string, file: string): boolean {
  return ignoresCase ? isInside(folder.toLowerCase(), file.toLowerCase()) : isInside(folder, file);
}

/** A file of `target`, by the spelling that the caller knows. */
function spelledAs(target: string, file: string): string {
  if (!ignoresCase) return file;
  const partsOf = (whole: string): string[] => whole.split(path.sep).filter(Boolean);
  return path.resolve(target, ...partsOf(file).slice(partsOf(path.resolve(target)).length));
}

/** A whole disk, or the home folder. */
function isVast(folder: string): boolean {
  return folder === path.dirname(folder) || folder === homedir();
}

/** Watching from above also sees the target being made, replaced or removed. */
function nearestFolderAbove(target: string): string {
  const parent = path.dirname(target);
  return existsSync(parent) || parent === target ? parent : nearestFolderAbove(parent);
}
