import path from 'node:path';
import type { Reach } from './action';
import { folded, isAtOrBelow } from '../../base/path-patterns';
import { filesBelow } from './rules/files';

/** How many entries of folders are looked at for one copy or search. */
const maxEntries = 300;

/**
 * One guarded file for each of `places` that a copy or a search in `folder` would write. Only those
 * places are looked at, since the whole folder could be too large.
 */
export function guardedReached(
  folder: string,
  reach: Reach,
  places: readonly string[],
  isGuarded: (file: string) => boolean,
): string[] {
  if (isGuarded(folder)) return [];
  const top = folded(folder);
  const depth = folder.split(path.sep).filter(Boolean).length;
  const ways = new Set(
    places.flatMap((place) => {
      if (isAtOrBelow(folded(place), top)) return [''];
      if (!isAtOrBelow(top, folded(place))) return [];
      return [place.split(path.sep).filter(Boolean).slice(depth).join(path.sep)];
    }),
  );
  const model = path.resolve(reach.model);
  return [...ways].flatMap((way) => {
    for (const found of filesBelow(path.join(model, way), Math.ceil(maxEntries / ways.size))) {
      const relative = found.slice(model.length + 1);
      const file = path.join(folder, relative);
      if (isGuarded(file) && reach.takes(relative.replaceAll(path.sep, '/'))) return [file];
    }
    return [];
  });
}
