import { shellScript, windowsScript } from '../../../base/script';

/** Scripts that run the CLI, by file name. Windows gets both, for Git Bash. */
export function launchers(runtime: string, cli: string): Record<string, string> {
  const start = { runtime, words: [cli] };
  return {
    desks: shellScript(start),
    ...(process.platform === 'win32' && { 'desks.cmd': windowsScript(start) }),
  };
}
