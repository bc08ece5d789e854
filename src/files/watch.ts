import { existsSync } from 'node:fs';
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
  const isWanted = (file: string): boolean => targets.some((target) => isInside(target, file));
  const isOnTheWay = (file: string): boolean => targets.some((target) => isInside(file, target));
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  const watcher = watch([...new Set(targets.map((target) => nearestFolderAbove(target)))], {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    atomic: false,
    ignored: (file) => (isWanted(file) ? isDraft(file) || ignore(file) : !isOnTheWay(file)),
  });
  watcher.on('error', (error) => console.error('Desks cannot watch', targets, error));
  watcher.on('all', (_event, file) => {
    if (!isWanted(file)) return;
    changed.add(path.resolve(file));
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

/** Watching from above also sees the target being made, replaced or removed. */
function nearestFolderAbove(target: string): string {
  const parent = path.dirname(target);
  return existsSync(parent) || parent === target ? parent : nearestFolderAbove(parent);
}
