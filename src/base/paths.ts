import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readlinkSync, realpathSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';
import { unlessMissing } from './errors';
import { caseless, spellingsOf } from './unicode';

/** An exception costs ten times as much as the call that throws it. */
const quietly = { throwIfNoEntry: false } as const;

/** The path with every link resolved, also where its last parts do not exist yet. */
export function realPath(file: string): string {
  const real = unlessMissing(() => statSync(file, quietly) && realpathSync.native(file));
  if (real !== undefined) return real;
  const absolute = path.resolve(file);
  const parent = path.dirname(absolute);
  if (parent === absolute) return absolute;
  const inRealParent = path.join(realPath(parent), path.basename(absolute));
  const target = linkTarget(inRealParent);
  return target ? realPath(path.resolve(path.dirname(inRealParent), target)) : inRealParent;
}

function linkTarget(file: string): string | undefined {
  return unlessMissing(() => lstatSync(file, quietly))?.isSymbolicLink()
    ? readlinkSync(file)
    : undefined;
}

/**
 * The path of a name that someone typed, with either kind of slash. A Mac spells Korean and accented
 * letters in parts, and elsewhere that is another name, so the spelling that exists is taken.
 */
export function typedPath(folder: string, name: string): string {
  const at = (spelling: string): string => path.resolve(folder, spelling.replaceAll('\\', '/'));
  return at(spellingsOf(name).find((spelling) => existsSync(at(spelling))) ?? name);
}

/** Whether `file` is `folder` or lies in it. Compares names only: pass real paths to see through links. */
export function isInside(folder: string, file: string): boolean {
  return pathWithin(folder, file) !== undefined;
}

/** The path as Desks prints it: relative with forward slashes inside `folder`, else absolute. */
export function shownPath(folder: string, file: string): string {
  return pathWithin(folder, file)?.replaceAll(path.sep, '/') ?? file;
}

/** An empty part, `.` or `..`; or, on Windows, the other separator. */
const needsResolving = path.sep === '/' ? /\/\.{0,2}(?:\/|$)/ : /\\\.{0,2}(?:\\|$)|\//;

/** The way from `folder` down to `file`, if there is one. */
function pathWithin(folder: string, file: string): string | undefined {
  if (file.startsWith(folder + path.sep) && !needsResolving.test(file)) {
    return file.slice(folder.length + 1).normalize();
  }
  const relative = path.relative(folder.normalize(), file.normalize());
  return relative.split(path.sep)[0] === '..' || path.isAbsolute(relative) ? undefined : relative;
}

export function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
}

/** The same for every way to name one file: through links, or in either Unicode form. */
export function pathKey(file: string): string {
  return realPath(file).normalize();
}

/** Stands for a path in the name of a private file, whichever Unicode form it has. */
export function pathHash(file: string): string {
  return shortHash(file.normalize());
}

/** A pattern for the letters of all scripts takes a millisecond or two to compile. */
const asciiOnly = /^[ -~]*$/;

/** A readable file name part in any script: letters and digits, joined by hyphens. */
export function slug(text: string, maxLength = 48): string {
  const word = asciiOnly.test(text) ? /[a-z\d]+/g : /[\p{L}\p{M}\p{N}]+/gu;
  const words = caseless(text).match(word) ?? [];
  return Array.from(words.join('-')).slice(0, maxLength).join('').replace(/-$/, '');
}

const reservedOnWindows = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/**
 * One path segment that stands for `name` alone, on any file system. A plain name is kept; one
 * that holds `../`, spaces or capitals gets a hash, so that no two names share a segment.
 */
export function segmentFor(name: string): string {
  const normal = name.normalize();
  const plain = asciiOnly.test(normal)
    ? /^(?![_-])[a-z\d_-]{1,48}$/
    : /^(?![_-])[\p{Ll}\p{Lo}\p{Lm}\p{N}_-]{1,48}$/u;
  if (plain.test(normal) && !reservedOnWindows.test(normal)) return normal;
  return `${slug(normal) || 'desk'}-${shortHash(normal).slice(0, 8)}`;
}

/** What is at a path, or `undefined` if nothing can be reached there. */
export function statsOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
