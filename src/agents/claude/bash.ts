import { existsSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import which from 'which';
import type { VersionFinding } from './diagnosis';

/**
 * The shell of Claude Code's Bash tool. On Windows that is Git's, looked for where Claude Code
 * looks, and there may be none. A `bash` on PATH there is usually the door to WSL.
 */
export function findBash(env: NodeJS.ProcessEnv): string | undefined {
  if (process.platform !== 'win32') return which.sync('bash', { nothrow: true }) ?? '/bin/sh';
  const gits = which.sync('git', { all: true, nothrow: true }) ?? [];
  const installs = [
    'C:\\Program Files\\Git',
    'C:\\Program Files (x86)\\Git',
    ...gits.map((git) => path.join(git, '..', '..')),
  ];
  return [
    env.CLAUDE_CODE_GIT_BASH_PATH,
    ...installs.map((folder) => path.join(folder, 'bin', 'bash.exe')),
  ].find((file) => file && existsSync(file));
}

export function diagnoseBash(): VersionFinding[] {
  if (findBash(process.env)) return [];
  const message = t(
    'Bash was not found, so desks have no Bash tool and tickets cannot be checked. Install Git for Windows, which has it.',
  );
  return [{ severity: 'warning', message }];
}
