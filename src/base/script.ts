/** How a script starts the CLI. */
export interface Start {
  /** Node, or the editor's own runtime. An update of the editor can move it; Node then stands in. */
  runtime: string;
  /** The CLI's path, and the arguments that come first. */
  words: string[];
  env?: Record<string, string>;
}

/** One word for a POSIX shell, whatever it holds. */
export function shellWord(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** `passedOn` is the shell's expression for the script's own arguments. */
export function shellScript({ runtime, words, env }: Start, passedOn = '"$@"'): string {
  return [
    '#!/bin/sh',
    `runtime=${shellWord(runtime)}`,
    '[ -x "$runtime" ] || runtime=node',
    ...variables(env).map(([name, value]) => `export ${name}=${shellWord(value)}`),
    `exec "$runtime" ${words.map(shellWord).join(' ')} ${passedOn}\n`,
  ].join('\n');
}

export function windowsScript({ runtime, words, env }: Start): string {
  const literal = (text: string): string => text.replaceAll('%', '%%');
  return [
    '@echo off',
    'setlocal',
    // This file is UTF-8. Left to itself, chcp would swallow the input that is meant for the CLI.
    '"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul',
    `set "runtime=${literal(runtime)}"`,
    'if not exist "%runtime%" set "runtime=node"',
    ...variables(env).map(([name, value]) => `set "${name}=${literal(value)}"`),
    `"%runtime%" ${words.map((word) => `"${literal(word)}"`).join(' ')} %*\r\n`,
  ].join('\r\n');
}

function variables(env: Start['env']): [string, string][] {
  return Object.entries({ ELECTRON_RUN_AS_NODE: '1', ...env });
}
