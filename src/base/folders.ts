import { existsSync, mkdirSync, readdirSync, type Dirent } from 'node:fs';
import { t } from '@vscode/l10n';
import { InputError, unlessMissing } from './errors';
import { isInside } from './paths';

const roots = new Set<string>();

/** Keeps `makeFolder` from making `root` again once it is gone, until the result is called. */
export function neverRemake(root: string): () => void {
  roots.add(root);
  return () => roots.delete(root);
}

/** Makes a folder, and any missing parents. */
export function makeFolder(folder: string): void {
  const gone = [...roots].find((root) => isInside(root, folder) && !existsSync(root));
  if (gone !== undefined) throw new InputError(t('{0} was renamed or removed.', gone));
  mkdirSync(folder, { recursive: true });
}

/** The names in a folder. One that is missing has none. */
export function namesIn(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

/** Like `namesIn`, with what kind of thing each is. */
export function entriesIn(folder: string): Dirent[] {
  return unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}
