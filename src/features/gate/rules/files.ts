import { readdirSync, type Dirent } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { statsOf } from '../../../base/paths';
import { readBytes, withoutBom } from '../../../base/text';

/* The gate's looks at the disk. Each is bounded, and none throws. */

export const wildcard = /[*?[]/;
export const maxMatches = 2000;
const maxTextBytes = 64 * 1024;

/** What the shell makes of an absolute pattern. It stops once it is past `maxMatches`. */
export function matchesOf(glob: string): string[] {
  const { root } = path.parse(glob);
  let found = [root];
  for (const segment of glob.slice(root.length).split(/[\\/]/).filter(Boolean)) {
    const isMatch = wildcard.test(segment) ? picomatch(segment) : undefined;
    found = found.flatMap((folder) => {
      const names = isMatch
        ? namesIn(folder).filter((name) => name === segment || isMatch(name))
        : [segment];
      return names.map((name) => (folder === root ? root : folder + path.sep) + name);
    });
    if (found.length > maxMatches) break;
  }
  return found;
}

export function namesIn(folder: string): string[] {
  return entriesIn(folder).map(({ name }) => name);
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // The shell, too, matches nothing in a folder that it cannot list.
    return [];
  }
}

/** The files at or below `start`, nearest first, among the first `limit` entries. */
export function* filesBelow(start: string, limit: number): Generator<string> {
  const stats = statsOf(start);
  if (stats?.isFile()) yield start;
  const folders = stats?.isDirectory() ? [start] : [];
  let left = limit;
  for (const folder of folders) {
    for (const entry of entriesIn(folder)) {
      if (left-- === 0) return;
      const file = folder + path.sep + entry.name;
      if (entry.isFile()) yield file;
      else if (entry.isDirectory() && !/^(\.git|node_modules)$/.test(entry.name))
        folders.push(file);
    }
  }
}

/** The text of a script, or `undefined` if it is large or cannot be opened. */
export function smallText(file: string, maxBytes = maxTextBytes): string | undefined {
  try {
    const bytes = readBytes(file, maxBytes);
    return bytes && withoutBom(bytes.toString()).replaceAll('\r\n', '\n');
  } catch {
    return undefined;
  }
}
