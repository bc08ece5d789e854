import { mkdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import envPaths from 'env-paths';
import { InputError, writing } from './errors';
import { shortHash, slug, pathKey } from './paths';

/** The mode of a file that only this user can read. */
export const privateMode = 0o600;

/** Whether desks run against the scripted model, free and offline. */
export function isRehearsal(): boolean {
  return process.env.DESKS_REHEARSAL === '1';
}

/** The user's private state. It may not exist yet. */
export function desksHome(): string {
  const chosen = process.env.DESKS_HOME;
  if (chosen) return refuseShared(path.resolve(chosen));
  const standard = envPaths('desks', { suffix: '' });
  // env-paths files the XDG state folder under `log`.
  return process.platform === 'linux' ? standard.log : standard.data;
}

/** Whoever can write there can name the program that desks run, and approve what they like. */
function refuseShared(folder: string): string {
  const mode = statSync(folder, { throwIfNoEntry: false })?.mode ?? 0;
  if (process.platform === 'win32' || (mode & 0o002) === 0) return folder;
  throw new InputError(
    t(
      'Every user of this machine can write to {0}. Set DESKS_HOME to a folder of your own.',
      folder,
    ),
  );
}

/** The private state of one workspace folder. A rehearsal has its own. */
export function stateFolder(folder: string): string {
  const real = pathKey(folder);
  const name = `${slug(path.basename(real), 24)}-${shortHash(real)}`;
  return path.join(desksHome(), isRehearsal() ? 'rehearsals' : 'folders', name);
}

/** Makes a folder, and any missing parents, that only this user can enter. */
export function makePrivateFolder(folder: string): string {
  writing(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  return folder;
}

/** What sandboxed commands may see of the private state: nothing there is secret. */
export function sandboxFolder(): string {
  return path.join(desksHome(), 'sandbox');
}

/** The throwaway home in which a rehearsal's Claude Code runs. */
export function rehearsalHome(): string {
  return path.join(desksHome(), 'rehearsals', 'home');
}

/** The name of the lock that a folder's one office holds for as long as it lives. */
export function officeLock(state: string): string {
  return `office:${state}`;
}
