import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { onceFree } from './busy';
import { hasCode, InputError, Refusal, unlessMissing, writing } from './errors';
import { makeFolder } from './folders';
import { beginKnownEdit } from './known-edits';
import { withLock } from './lock';
import { realPath, shortHash } from './paths';
import { isUnsaved, UnsavedError } from './unsaved';

export const mebibyte = 1024 * 1024;
const defaultMaxBytes = 16 * mebibyte;
const draftSuffix = '.desks-tmp';
const plainly = fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK;
/** Smaller than any limit that a caller sets. */
const scratch = Buffer.allocUnsafeSlow(64 * 1024);

/** A file's bytes, or `undefined` if it is missing. One that is too large, or no file, is refused. */
export function readBytes(file: string, maxBytes = defaultMaxBytes): Buffer | undefined {
  const stats = unlessMissing(() => fs.statSync(file, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new InputError(t('{0} is not a file.', file));
  if (stats.size > maxBytes) {
    throw new InputError(t('{0} is larger than the limit of {1} MiB.', file, maxBytes / mebibyte));
  }
  return unlessMissing(() => onceFree(() => fs.readFileSync(file)));
}

/** A file's text exactly as stored, BOM and line ends included, or `undefined` if it is missing. */
export function readText(file: string, maxBytes?: number): string | undefined {
  const text = readLossyText(file, maxBytes);
  if (text?.includes('\uFFFD') && !isUtf8(fs.readFileSync(file))) {
    const why = t('{0} is not UTF-8 text. Save it with the encoding UTF-8.', file);
    throw new InputError(`${why} ${t('If it looks garbled, first use "Reopen with Encoding".')}`);
  }
  return text;
}

/** Like `readText`, but bad bytes become U+FFFD, as they do when Claude Code reads a file. */
export function readLossyText(file: string, maxBytes?: number): string | undefined {
  return readSmallFile(file) ?? readBytes(file, maxBytes)?.toString();
}

/**
 * Asking what a file is costs half as much as reading it, and a board has thousands. So a small,
 * plain file is just read. Anything else gives `undefined`: a link, a pipe, a folder, an error.
 */
function readSmallFile(file: string): string | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, plainly);
    for (let length = 0; length < scratch.length;) {
      const added = fs.readSync(descriptor, scratch, length, scratch.length - length, length);
      if (added === 0) return scratch.toString('utf8', 0, length);
      length += added;
    }
    return undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

export function withoutBom(text: string): string {
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}

/**
 * Changes a user's file, and gives its new text. `change` gets the current text (`undefined` if the
 * file is missing) and may run again if someone saves meanwhile, so it must be repeatable. Other
 * Desks processes wait their turn, and unsaved typing in the editor refuses the write.
 */
export function editText(
  file: string,
  change: (text: string | undefined) => string,
): Promise<string> {
  const real = realPath(file);
  return withLock(real, () => {
    for (let attempt = 0; attempt < 20; attempt++) {
      const before = readText(real);
      const after = change(before);
      if (after === before) return after;
      if (isUnsaved(real)) throw new UnsavedError(file);
      const endEdit = beginKnownEdit(real);
      if (!replace(real, after, () => readText(real) === before)) continue;
      endEdit();
      return after;
    }
    throw new Refusal(t('{0} keeps changing. Try again.', file));
  });
}

/** Replaces a file that only Desks writes. A reader sees the old text or the new, never a part. */
export function writeText(file: string, text: string, mode?: number): void {
  replace(realPath(file), text, () => true, mode);
}

/** Makes a new file, whole. Gives `false`, and changes nothing, if the name is taken. */
export function createText(file: string, text: string): boolean {
  const endEdit = beginKnownEdit(realPath(file));
  const isMade = withDraft(file, text, undefined, (draft) => {
    try {
      fs.linkSync(draft, file);
      return true;
    } catch (error) {
      if (hasCode(error, 'EEXIST')) return false;
      if (!hasCode(error, 'EPERM', 'ENOTSUP', 'ENOSYS', 'EISDIR')) throw error;
      // exFAT and some network drives have no hard links. Windows says so with EISDIR.
      if (fs.existsSync(file)) return false;
      fs.renameSync(draft, file);
      return true;
    }
  });
  if (isMade) endEdit();
  return isMade;
}

/** Where to write what is then renamed to `file`. */
export function draftFor(file: string): string {
  return path.join(path.dirname(file), `.${shortHash(file)}-${process.pid}${draftSuffix}`);
}

/** Whether `file` is the temporary half of a write by Desks. */
export function isDraft(file: string): boolean {
  return file.endsWith(draftSuffix);
}

function replace(file: string, text: string, isStillWanted: () => boolean, mode?: number): boolean {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  return withDraft(file, text, mode, (draft) => {
    if (existing) {
      // A rename would get around a file's read-only flag.
      fs.accessSync(file, fs.constants.W_OK);
      fs.chmodSync(draft, mode ?? existing.mode);
    }
    return onceFree(() => {
      if (!isStillWanted()) return false;
      fs.renameSync(draft, file);
      return true;
    });
  });
}

function withDraft<T>(
  file: string,
  text: string,
  mode: number | undefined,
  place: (draft: string) => T,
): T {
  const draft = draftFor(file);
  return writing(file, () => {
    makeFolder(path.dirname(file));
    try {
      fs.writeFileSync(draft, text, { flush: true, mode });
      return place(draft);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}
