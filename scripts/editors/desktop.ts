import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import {
  downloadAndUnzipVSCode,
  resolveCliPathFromVSCodeExecutablePath,
} from '@vscode/test-electron';
import { messageOf } from '../../src/base/errors';
import { cache } from '../project';

const retryAfterMs = 7 * 24 * 3600_000;

/**
 * The program file of desktop VS Code: the one that `DESKS_TEST_EDITOR` names, an installed one,
 * or a download. There is none where that variable says `code-server`, or without a display.
 */
export async function findDesktop(): Promise<string | undefined> {
  const { DESKS_TEST_EDITOR: chosen, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (chosen) return chosen === 'code-server' ? undefined : chosen;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return undefined;
  return usualPlaces().find(existsSync) ?? (await download());
}

export function desktopArguments(profile: string): string[] {
  return [
    `--user-data-dir=${path.join(profile, 'data')}`,
    `--extensions-dir=${path.join(profile, 'extensions')}`,
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}

export function installInDesktop(program: string, profile: string, vsix: string): void {
  const cli = resolveCliPathFromVSCodeExecutablePath(program);
  const words = [...desktopArguments(profile), '--install-extension', vsix, '--force'];
  // On Windows the command is a batch file, which only a shell runs.
  const shell = process.platform === 'win32';
  const quote = (word: string): string => (shell ? `"${word}"` : word);
  execFileSync(quote(cli), words.map(quote), { shell });
}

function usualPlaces(): string[] {
  const { LOCALAPPDATA = '', ProgramFiles = '' } = process.env;
  const app = '/Applications/Visual Studio Code.app/Contents/MacOS';
  switch (process.platform) {
    case 'darwin':
      return [`${app}/Code`, `${app}/Electron`];
    case 'win32':
      return [path.join(LOCALAPPDATA, 'Programs'), ProgramFiles].map((folder) =>
        path.join(folder, 'Microsoft VS Code', 'Code.exe'),
      );
    default:
      return ['/usr/share/code/code', '/opt/visual-studio-code/code'];
  }
}

/** A failure is remembered, so that a machine behind a firewall does not wait on every run. */
async function download(): Promise<string | undefined> {
  const failure = path.join(cache, 'vscode-download-failed');
  const failedAt = statSync(failure, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - failedAt < retryAfterMs) return undefined;
  mkdirSync(cache, { recursive: true });
  try {
    return await downloadAndUnzipVSCode({ cachePath: cache, timeout: 5000 });
  } catch (error) {
    writeFileSync(failure, messageOf(error));
    console.log(`VS Code could not be downloaded. Delete ${failure} to try again.`);
    return undefined;
  }
}
