import { existsSync, rmdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { hasCode } from '../../base/errors';
import { withLock } from '../../base/lock';
import { editText, lineEndOf, readText, withoutBom } from '../../base/text';
import { isUnsaved, UnsavedError } from '../../base/unsaved';
import type { Desk } from '../../core/team/team';
import { archiveOf, archivesOf } from './archive';
import { writableHandoff } from './keeping';

/** Gives a handoff and its archives to a desk, after what that has already. Tells where it now is. */
export async function moveHandoff(folder: string, from: string, desk: Desk): Promise<string> {
  const to = writableHandoff(folder, desk);
  if (to === from || !existsSync(from)) return to;
  for (const archive of archivesOf(from)) {
    const day = archive.slice(-'YYYY-MM-DD.md'.length, -'.md'.length);
    await moveText(archive, archiveOf(to, day));
  }
  await moveText(from, to);
  try {
    if (path.dirname(from) !== folder) rmdirSync(path.dirname(from));
  } catch (error) {
    if (!hasCode(error, 'ENOTEMPTY', 'EEXIST', 'EBUSY', 'EPERM')) throw error;
  }
  return to;
}

function moveText(from: string, to: string): Promise<void> {
  return withLock(from, async () => {
    if (isUnsaved(from)) throw new UnsavedError(from);
    const moving = readText(from) ?? '';
    await editText(to, (own) => {
      if (!own) return moving;
      const eol = lineEndOf(own);
      return own.trimEnd() + eol + eol + withoutBom(moving).replace(/\r?\n/g, eol);
    });
    rmSync(from);
  });
}
