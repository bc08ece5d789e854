import picomatch from 'picomatch';
import type { Reach, Touch } from '../action';
import type { Listing } from '../../../base/shell/listing';
import { isKnown } from '../../../base/shell/words';
import { smallText } from './files';
import { litter, touch } from './touch';

/** How many files are opened to see whether `grep` would list them. */
const maxReads = 20;

/** What becomes of a touch that is made on each file of a listing. */
export function touchesOfEach(listing: Listing, { how, rule }: Omit<Touch, 'path'>): Touch[] {
  const { cwd, roots, depth, only } = listing;
  const isLoss = how === 'remove' || how === 'delete' || how === 'discard';
  if (isLoss && only.length > 0 && only.every((name) => litter.test(name))) return [];
  return roots.flatMap((root) => {
    if (depth === 0) return touch(cwd, root, how, rule);
    if (isLoss) return touch(cwd, root, 'discard', rule);
    return touch(cwd, root, 'edit', rule).map((one) => ({
      ...one,
      reach: one.path === undefined ? undefined : searchOf(listing, root, one.path),
    }));
  });
}

function searchOf(listing: Listing, root: string, model: string): Reach | undefined {
  const { depth, only, except, containing = '', isNarrowed } = listing;
  if (isNarrowed || ![...only, ...except, containing].every(isKnown)) return undefined;
  const [isWanted, isLeftOut] = [fitsAny(only, root), fitsAny(except, root)];
  const text = expressionOf(containing);
  let reads = 0;
  const contains = (relative: string): boolean =>
    reads++ < maxReads && text.test(smallText(`${model}/${relative}`) ?? '');
  return {
    model,
    takes: (relative) =>
      relative.split('/').length <= depth &&
      (only.length === 0 || isWanted(relative)) &&
      !isLeftOut(relative) &&
      (containing === '' || contains(relative)),
  };
}

/** Tests a path below `root`. A pattern may fit a name or a path, of the file or a folder above it. */
export function fitsAny(patterns: readonly string[], root = '.'): (relative: string) => boolean {
  const bare = (text: string): string => text.replace(/^\.?\/|\/$/g, '');
  const globs = patterns.map(bare).filter(Boolean);
  const isMatch = picomatch(globs, { dot: true, bash: true, nocase: true });
  return (relative) =>
    relative.split('/').some((name, at, names) => {
      const way = names.slice(0, at + 1).join('/');
      return [name, way, bare(`${root}/${way}`), `./${way}`].some((one) => isMatch(one));
    });
}

/** The longest plain stretch of each alternative, which spares knowing each dialect of expression. */
function expressionOf(pattern: string): RegExp {
  const stretches = pattern
    .split(/\\?\|/)
    .map((alternative) =>
      alternative
        .split(/\\.|\[[^\]]*\]|\{[^}]*\}|.?[*?]|[.+^$()[\]{}\\]/)
        .reduce((longest, part) => (part.length > longest.length ? part : longest)),
    );
  return new RegExp(stretches.join('|'), 'i');
}
