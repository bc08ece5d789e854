import path from 'node:path';
import picomatch from 'picomatch';
import { hasCode } from './errors';
import { realPath } from './paths';
import { caseless } from './unicode';

/** One spelling for all that a file system may take for the same path. */
export function folded(file: string): string {
  return caseless(file.replaceAll('\\', '/'));
}

/** For folded paths. */
export function isAtOrBelow(folder: string, file: string): boolean {
  if (!file.startsWith(folder)) return false;
  return file.length === folder.length || file[folder.length] === '/' || folder.endsWith('/');
}

/** The real path, as the system finds it: `link/..` is the folder above the link's target. */
export function resolved(file: string): string {
  const [, before, after] = /^(.*?)[\\/]\.\.(?=[\\/]|$)(.*)$/s.exec(file) ?? [];
  if (before !== undefined) return resolved(path.dirname(resolved(`${before}/`)) + (after ?? ''));
  try {
    return realPath(file);
  } catch (error) {
    // Nothing can be read or written through such a path, so its spelling is all there is.
    if (hasCode(error, 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG')) return path.resolve(file);
    throw error;
  }
}

/** A pattern of `desk.writes` as people type it, such as `./out/`, in one spelling. */
export function cleanPattern(pattern: string): string {
  return path.posix.normalize(pattern.trim().replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
}

/**
 * Whether some file could match both patterns. They are relative to one folder, or both absolute.
 * A pattern also covers all that lies below what it matches, unless it ends in a file extension.
 */
export function patternsIntersect(a: string, b: string): boolean {
  return alternatives(a).some((left) => alternatives(b).some((right) => meet(left, right)));
}

function alternatives(pattern: string): string[][] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(pattern) ?? [];
  if (choices !== undefined) {
    return choices
      .split(',')
      .flatMap((choice) =>
        alternatives(`${before ?? ''}${choice}${after?.replace(/\{.*\}/, '*') ?? ''}`),
      );
  }
  const segments = folded(cleanPattern(pattern))
    .split('/')
    .filter((segment) => segment !== '.');
  return [/.\.\w+$|^\*\*$/.test(segments.at(-1) ?? '') ? segments : [...segments, '**']];
}

function meet(a: readonly string[], b: readonly string[]): boolean {
  return sequencesMeet(a, b, '**', segmentsMeet);
}

function segmentsMeet(a: string, b: string): boolean {
  if (a === b) return true;
  const [isPatternA, isPatternB] = [/[*?[]/.test(a), /[*?[]/.test(b)];
  if (!isPatternA && !isPatternB) return false;
  if (isPatternA !== isPatternB) {
    return picomatch.isMatch(isPatternA ? b : a, isPatternA ? a : b, { dot: true });
  }
  const letters = (segment: string): string[] => Array.from(segment.replace(/\[[^\]]*\]/g, '?'));
  return sequencesMeet(letters(a), letters(b), '*', (x, y) => x === y || x === '?' || y === '?');
}

/** Whether two sequences can stand for the same thing, where `any` stands for any run of items. */
function sequencesMeet(
  a: readonly string[],
  b: readonly string[],
  any: string,
  itemsMeet: (x: string, y: string) => boolean,
): boolean {
  const tried = new Set<number>();
  const from = (i: number, j: number): boolean => {
    const [x, y] = [a[i], b[j]];
    if (x === undefined && y === undefined) return true;
    if (i > a.length || j > b.length || tried.has(i * (b.length + 1) + j)) return false;
    tried.add(i * (b.length + 1) + j);
    if (x === any || y === any) return from(i + 1, j) || from(i, j + 1);
    return x !== undefined && y !== undefined && itemsMeet(x, y) && from(i + 1, j + 1);
  };
  return from(0, 0);
}
