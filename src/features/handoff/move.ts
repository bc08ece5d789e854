import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { hasCode } from '../../base/errors';
import { withLock } from '../../base/lock';
import { lineEndOf } from '../../base/line-ends';
import { editText, readText, withoutBom } from '../../base/text';
import { isUnsaved, UnsavedError } from '../../base/unsaved';
import { notesFileOf } from '../../core/team/notes-file';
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

/**
 * Gives a desk the notes of a `memory` field, with the pages beside them. The old ones stay, since
 * another folder or computer may still have a desk of the old name.
 */
export async function copyNotes(folder: string, from: string, desk: Desk): Promise<void> {
  const to = notesFileOf(desk);
  await copyText(from, to ?? writableHandoff(folder, desk));
  if (to === undefined) return;
  for (const page of readdirSync(path.dirname(from), { withFileTypes: true })) {
    if (!page.isFile() || !/\.md$/i.test(page.name) || page.name === path.basename(from)) continue;
    await copyText(path.join(from, '..', page.name), path.join(to, '..', page.name));
  }
}

function moveText(from: string, to: string): Promise<void> {
  return withLock(from, async () => {
    await copyText(from, to);
    rmSync(from);
  });
}

async function copyText(from: string, to: string): Promise<void> {
  if (isUnsaved(from)) throw new UnsavedError(from);
  const coming = readText(from) ?? '';
  await editText(to, (own = '') => {
    // A desk that gets an earlier name back finds there what it has added to since.
    if (coming.startsWith(own)) return coming;
    const eol = lineEndOf(own);
    return own.trimEnd() + eol + eol + withoutBom(coming).replace(/\r?\n/g, eol);
  });
}
