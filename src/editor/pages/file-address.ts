import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isInside, statsOf, typedPath } from '../../base/paths';

export interface FileAddress {
  file: string;
  /** Counted from 1. */
  line?: number;
}

/** As in `a.ts:12`, `a.ts:12:3`, `a.ts:12-20`, `a.ts#L12-L20` and `a.md#heading`. */
const place = /(?::(\d+)(?:[:-]\d+)?|#L(\d+)[^/#]*|#[^/#]*)$/;

/**
 * The file or folder that a path, as people and models write it, names within one of `roots`.
 * A relative path is tried from `base`, and then from the first root.
 */
export function findFile(
  written: string,
  roots: readonly [string, ...string[]],
  base = '',
): FileAddress | undefined {
  const [root] = roots;
  const [, afterColon, afterHash] = place.exec(written) ?? [];
  const readings = [
    { name: written.replace(place, ''), line: Number(afterColon ?? afterHash) || undefined },
    { name: written, line: undefined },
  ];
  for (const { name, line } of readings) {
    const plain = pathIn(name);
    for (const start of [path.resolve(root, base), root]) {
      // Before the disk is asked, since on Windows a look at \\host\share would call that host.
      const isOurs = roots.some((each) => isInside(each, path.resolve(start, plain)));
      if (plain === '' || !isOurs) continue;
      const file = typedPath(start, plain);
      if (roots.some((each) => isInside(each, file)) && statsOf(file)) return { file, line };
    }
  }
  return undefined;
}

function pathIn(name: string): string {
  try {
    return /^file:/i.test(name) ? fileURLToPath(name) : name;
  } catch {
    return '';
  }
}
