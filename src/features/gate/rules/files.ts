import { readdirSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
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

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // The shell, too, matches nothing in a folder that it cannot list.
    return [];
  }
}

/** The text of a script, or `undefined` if it is large or cannot be opened. */
export function smallText(file: string): string | undefined {
  try {
    const bytes = readBytes(file, maxTextBytes);
    return bytes && withoutBom(bytes.toString()).replaceAll('\r\n', '\n');
  } catch {
    return undefined;
  }
}
