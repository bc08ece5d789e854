import { existsSync } from 'node:fs';
import { neverRemake } from '../../base/folders';
import type { Office } from './office';

const checkEveryMs = 1000;

/** Closes the office once its folder is renamed or removed. Until then, nothing makes it again. */
export function closeWithFolder({ folder, lifetime, guards }: Office): void {
  const isGone = (): boolean => !existsSync(folder);
  void lifetime.over.then(neverRemake(folder));
  guards.add('scope', () =>
    isGone() ? { decision: 'deny', reason: 'The team’s folder was moved. Stop here.' } : undefined,
  );
  const timer = setInterval(() => {
    if (isGone()) void lifetime.close();
  }, checkEveryMs).unref();
  lifetime.onClose(() => clearInterval(timer));
}
