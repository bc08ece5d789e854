import { existsSync, readdirSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { withPlainParentheses } from '../../base/glob';
import { isInside, shownPath } from '../../base/paths';
import { isDraft } from '../../base/text';
import { watchPaths, type Watcher } from '../../base/watch';

const neverWatched = /(^|\/)(\.git|node_modules)(\/|$)/;

/** A file's size, time of change and inode, as `SIZE:TIME@INODE`. A move keeps all three. */
export type Version = string;

/** The files that a trigger names. Only the folders that could hold one are read or watched. */
export class FilePatterns {
  private readonly roots: string[];
  readonly matches: picomatch.Matcher;
  private readonly mayHoldMatch: picomatch.Matcher;

  constructor(
    private readonly folder: string,
    patterns: readonly string[],
  ) {
    const typed = patterns.map((pattern) =>
      withPlainParentheses(
        pattern
          .normalize()
          .replaceAll('\\', '/')
          .replace(/^\.\/|\/$/g, ''),
      ),
    );
    // A plain folder stands for everything in it.
    const globs = typed.flatMap((glob) =>
      picomatch.scan(glob).isGlob ? [glob] : [glob, `${glob}/**`],
    );
    this.matches = picomatch(globs, { nocase: true });
    this.mayHoldMatch = picomatch(globs.flatMap(foldersOf), { nocase: true });
    this.roots = typed
      .map((glob) => path.join(folder, picomatch.scan(glob, { unescape: true }).base))
      .filter((root) => isInside(folder, root));
  }

  /** The folders that it would watch and that are not there. A name with an extension is a file to come. */
  missingFolders(): string[] {
    return [...new Set(this.roots)]
      .filter((root) => path.extname(root) === '' && !existsSync(root))
      .map((root) => shownPath(this.folder, root));
  }

  /** The matching files, by their paths from the folder. */
  list(): Record<string, Version> {
    const found = new Map<string, Version>();
    const visit = (file: string, above: readonly number[]): void => {
      const stats = this.isIgnored(file) ? undefined : readable(() => statSync(file));
      const name = shownPath(this.folder, file);
      if (stats?.isFile() && this.matches(name)) found.set(name, versionIn(stats));
      // A link can lead back to a folder above.
      if (!stats?.isDirectory() || above.includes(stats.ino)) return;
      for (const entry of readable(() => readdirSync(file)) ?? []) {
        visit(path.join(file, entry), [...above, stats.ino]);
      }
    };
    for (const root of this.roots) visit(root, []);
    return Object.fromEntries(found);
  }

  /** `undefined` if there is no such file. */
  versionOf(name: string): Version | undefined {
    const stats = readable(() => statSync(path.join(this.folder, name)));
    return stats?.isFile() ? versionIn(stats) : undefined;
  }

  watch(onChange: (names: string[]) => void): Watcher {
    return watchPaths(
      this.roots,
      (files) => {
        const names = files.map((file) => shownPath(this.folder, file));
        onChange(names.filter((name) => this.matches(name)));
      },
      (file) => this.isIgnored(file),
    );
  }

  /** Whether a path is no match, and cannot be a folder that holds one. */
  isIgnored(file: string): boolean {
    if (path.resolve(file) === this.folder) return false;
    const name = shownPath(this.folder, file);
    if (isDraft(file) || neverWatched.test(name)) return true;
    return !this.matches(name) && !this.mayHoldMatch(name);
  }
}

/** A copy of the whole folder, or a drive that is mounted again, changes only the inodes. */
export function isUnchanged(a: Version | undefined, b: Version | undefined): boolean {
  return a?.split('@')[0] === b?.split('@')[0];
}

function versionIn({ size, mtime, ino }: Stats): Version {
  return `${size}:${mtime.getTime()}@${ino}`;
}

/** Patterns for the folders on the way to what a glob matches. */
function foldersOf(glob: string): string[] {
  // Braces that hold a slash do not say how deep they go.
  const parts = glob.replace(/[^/{]*\{[^}]*\/.*/, '**/*').split('/');
  return parts.flatMap((part, index) =>
    index < parts.length - 1 || part === '**' ? [parts.slice(0, index + 1).join('/')] : [],
  );
}

/** What is gone, or may not be read, is no input for a job. */
function readable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
