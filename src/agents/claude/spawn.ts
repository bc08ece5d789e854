import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { SpawnOptions } from '@anthropic-ai/claude-agent-sdk/core';
import { ProcessTree } from '../../base/process-tree';
import { unsetLine } from './own-keys';

interface Spawned {
  child: ChildProcessWithoutNullStreams;
  /** Once the process has ended, this settles when all that it started has too. */
  treeEnded: Promise<void>;
}

/** Starts Claude Code so that its commands end with it, and it ends with this process. */
export function spawnClaude(
  { command, args, cwd, env }: SpawnOptions,
  hiddenVariables: readonly string[],
): Spawned {
  if (process.platform === 'win32') {
    const child = spawn(command, args, { cwd, env, windowsHide: true });
    return { child, treeEnded: Promise.resolve() };
  }
  const tree = new ProcessTree();
  // Claude Code runs this script in the shell of each command, before the command.
  const CLAUDE_ENV_FILE = tree.joinScript(env.CLAUDE_ENV_FILE, unsetLine(hiddenVariables));
  const child = spawn(command, args, { cwd, env: { ...env, CLAUDE_ENV_FILE }, detached: true });
  return { child, treeEnded: tree.watch(child) };
}
