import path from 'node:path';
import { t } from '@vscode/l10n';
import { Refusal } from './errors';
import { lockHolder, tryLock } from './lock';
import { realPath } from './paths';

/** A write was refused because an editor window has typing in that file that is not saved yet. */
export class UnsavedError extends Refusal {
  constructor(readonly file: string) {
    // Every desk has a HANDOFF.md, so the name alone would not tell which.
    const shown = path.isAbsolute(file) ? file.split(path.sep).slice(-2).join('/') : file;
    super(t('{0} has unsaved changes in the editor. Save it, then try again.', shown));
  }
}

/** Tells every Desks process that `file` has unsaved typing, until the returned function is called. */
export function markUnsaved(file: string): () => void {
  const attempt = tryLock(keyOf(file));
  return 'release' in attempt ? attempt.release : () => undefined;
}

export function isUnsaved(file: string): boolean {
  return lockHolder(keyOf(file)) !== undefined;
}

function keyOf(file: string): string {
  return `unsaved:${realPath(file)}`;
}
