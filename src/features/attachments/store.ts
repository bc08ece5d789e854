import { createHash } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { InputError, writing } from '../../base/errors';
import { makeFolder } from '../../base/folders';
import { beginKnownEdit } from '../../base/known-edits';
import { isInside, realPath, shownPath, statsOf } from '../../base/paths';
import { createText, draftFor, readBytes } from '../../base/text';
import { identify } from './kinds';
import { maxBytes, tooLarge } from './limits';

/** Every desk of the team may be handed what lies here. */
export function attachmentsFolder(folder: string): string {
  return path.join(folder, '.claude', 'attachments');
}

/** Keeps `bytes` as a file of the team's, out of git, and gives its path within `folder`. */
export function attachBytes(folder: string, givenName: string, bytes: Buffer): string {
  refuseLarge(givenName, bytes.length);
  const { name } = identify(plainName(givenName), bytes);
  const digest = createHash('sha256').update(bytes).digest('hex').slice(0, 8);
  const file = path.join(attachmentsFolder(folder), digest, name);
  if (!isInside(realPath(folder), realPath(file))) {
    throw new InputError(t('{0} leads out of this folder.', attachmentsFolder(folder)));
  }
  writing(file, () => {
    makeFolder(path.dirname(file));
    createText(path.join(attachmentsFolder(folder), '.gitignore'), '*\n');
    const endEdit = beginKnownEdit(realPath(file));
    writeFileSync(draftFor(file), bytes);
    renameSync(draftFor(file), file);
    endEdit();
  });
  return shownPath(folder, file);
}

/** Like `attachBytes`. A file that lies in `folder` is not copied, so a desk works on the real one. */
export function attachFile(folder: string, file: string): string {
  const [root, real] = [realPath(folder), realPath(file)];
  const name = path.basename(file);
  const bytes = bytesOf(file);
  const staysInPlace = isInside(root, real) && identify(name, bytes).name === path.basename(real);
  return staysInPlace ? shownPath(root, real) : attachBytes(folder, name, bytes);
}

export function bytesOf(file: string): Buffer {
  refuseLarge(path.basename(file), statsOf(file)?.size ?? 0);
  const bytes = readBytes(file, maxBytes);
  if (!bytes) throw new InputError(t('{0} does not exist.', file));
  return bytes;
}

function refuseLarge(name: string, size: number): void {
  if (size > maxBytes) throw new InputError(tooLarge(name));
}

/** One path segment that every file system takes, and that hides nothing. */
function plainName(given: string): string {
  const safe = path.win32
    .basename(given)
    .normalize()
    .replace(/[<>:"|?*#\p{C}]/gu, '_')
    .replace(/^[.\s]+|[.\s]+$/g, '');
  const { name, ext } = path.parse(safe || 'file');
  const cut = (text: string, length: number): string => Array.from(text).slice(0, length).join('');
  return cut(name, 48) + cut(ext, 10);
}
