import fs from 'node:fs';
import path from 'node:path';
import { onceFree } from '../../base/busy';
import { hasCode, unlessMissing, writing } from '../../base/errors';
import { realPath } from '../../base/paths';
import { draftFor } from '../../base/text';
import type { Seen } from './snapshot';
import { hasSameStamp } from './walk';

/** What to put at a path. A file's content is its bytes, or the name of the copy that has them. */
export type Content =
  | { kind: 'file'; mode: number; source: Buffer | string }
  | { kind: 'link'; target: string }
  | { kind: 'folder' };

/*
 * The writes of an undo. Each gives `false`, and changes nothing, unless the path still holds what was
 * `seen` there and so has a copy.
 */

export function remove(file: string, seen: Seen): boolean {
  if (!isAsSeen(file, seen)) return false;
  try {
    writing(file, () =>
      onceFree(() => (seen.version.kind === 'folder' ? fs.rmdirSync(file) : fs.unlinkSync(file))),
    );
    return true;
  } catch (error) {
    if (hasCode(error, 'ENOTEMPTY', 'EEXIST')) return false;
    throw error;
  }
}

/** A reader finds the old file or the new one, never a part. */
export function put(file: string, content: Content, seen?: Seen): boolean {
  if (!isAsSeen(file, seen) || !makeFolder(path.dirname(file))) return false;
  if (content.kind === 'folder') return makeFolder(file);
  const draft = draftFor(file);
  return writing(file, () => {
    try {
      if (content.kind === 'link') fs.symlinkSync(content.target, draft);
      else writeFile(draft, content.source, content.mode);
      if (!isAsSeen(file, seen)) return false;
      onceFree(() => fs.renameSync(draft, file));
      return true;
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

function writeFile(file: string, source: Buffer | string, mode: number): void {
  if (typeof source === 'string') fs.copyFileSync(source, file, fs.constants.COPYFILE_FICLONE);
  else fs.writeFileSync(file, source, { mode });
  fs.chmodSync(file, mode);
}

/** Gives `false` if a file is in the way. */
function makeFolder(folder: string): boolean {
  try {
    writing(folder, () => fs.mkdirSync(folder, { recursive: true }));
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST', 'ENOTDIR')) return false;
    throw error;
  }
}

/** A folder above it may have become a link, which would lead the write somewhere else. */
function isAsSeen(file: string, seen: Seen | undefined): boolean {
  if (realPath(path.dirname(file)) !== path.dirname(file)) return false;
  const stats = unlessMissing(() => fs.lstatSync(file));
  if (!stats || !seen) return !stats && !seen;
  return seen.version.kind === 'folder' ? stats.isDirectory() : hasSameStamp(seen, stats);
}
