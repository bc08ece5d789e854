import path from 'node:path';
import picomatch from 'picomatch';
import { withPlainParentheses } from '../../base/glob';
import { isInside, shownPath } from '../../base/paths';
import { watchPaths, type Watcher } from '../../base/watch';

const neverWatched = /(^|[\\/])(\.git|node_modules)([\\/]|$)/;

/** Watches the files that match any of the patterns, and reports them as the user would name them. */
export function watchMatches(
  folder: string,
  patterns: readonly string[],
  onChange: (files: string[]) => void,
): Watcher {
  const globs = patterns.map((pattern) =>
    withPlainParentheses(
      pattern
        .normalize()
        .replaceAll('\\', '/')
        .replace(/^\.\/|\/$/g, ''),
    ),
  );
  // A plain folder stands for everything in it.
  const matches = picomatch(
    globs.flatMap((glob) => (picomatch.scan(glob).isGlob ? [glob] : [glob, `${glob}/**`])),
    { nocase: true },
  );
  const roots = globs.map((glob) =>
    path.join(folder, picomatch.scan(glob, { unescape: true }).base),
  );
  return watchPaths(
    roots.filter((root) => isInside(folder, root)),
    (files) => {
      const matching = files.map((file) => shownPath(folder, file)).filter((file) => matches(file));
      if (matching.length > 0) onChange(matching);
    },
    (file) => neverWatched.test(path.relative(folder, file)),
  );
}
