/** Scripts that run the CLI, by file name. Windows gets both, for Git Bash. */
export function launchers(runtime: string, cli: string): Record<string, string> {
  const forShell = [runtime, cli].map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
  const forCmd = [runtime, cli].map((word) => `"${word.replaceAll('%', '%%')}"`).join(' ');
  const batch = [
    '@echo off',
    'setlocal',
    'chcp 65001 >nul',
    'set ELECTRON_RUN_AS_NODE=1',
    `${forCmd} %*`,
    '',
  ];
  return {
    desks: `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${forShell} "$@"\n`,
    ...(process.platform === 'win32' && { 'desks.cmd': batch.join('\r\n') }),
  };
}
