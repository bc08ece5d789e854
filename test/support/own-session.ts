import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { claudeBinary } from './claude';

interface Output {
  type: string;
  subtype?: string;
  result?: string;
  tools?: string[];
}

/** A headless Claude Code that the user started, and that stays open. Use with `await using`. */
export function startOwnSession(
  where: { folder: string; env: NodeJS.ProcessEnv },
  ...flags: string[]
) {
  const streaming = [
    '-p',
    '--verbose',
    '--input-format=stream-json',
    '--output-format=stream-json',
  ];
  const child = spawn(claudeBinary(), [...streaming, '--permission-mode=default', ...flags], {
    cwd: where.folder,
    env: where.env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const records: Output[] = [];
  createInterface(child.stdout).on('line', (line) => records.push(JSON.parse(line)));
  return {
    records,
    /** The final text of each turn so far. */
    answers: () => records.filter(({ type }) => type === 'result').map(({ result }) => result),
    say(content: string) {
      child.stdin.write(
        `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`,
      );
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
    },
  };
}
