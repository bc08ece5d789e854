import { existsSync, mkdirSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InputError } from './errors';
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
