import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';

export interface Row {
  what: string;
  value: number;
  unit: 'ms' | 'MB' | 'calls' | 'times' | 'bytes' | 'KB' | '%';
  /** The same job done by something else in the same run. */
  peer?: { name: string; value: number };
  /** The most that `value` may be; with a peer, the most that `value / peer.value` may be. */
  atMost?: number;
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

/** The median time of each task in milliseconds. They take turns, so that load hits all alike. */
export async function race(rounds: number, ...tasks: ((round: number) => unknown)[]) {
  const times = tasks.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, task] of tasks.entries()) {
      const start = performance.now();
      await task(round);
      times[index]!.push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** Builds an earlier commit of Desks with today's packages, and gives its CLI. */
export function buildRelease(commit: string) {
  const folder = path.resolve('node_modules/.cache/peers', `desks-${commit}`);
  // Its build writes this last.
  if (!existsSync(path.join(folder, 'dist/inputs.json'))) {
    mkdirSync(folder, { recursive: true });
    const input = execFileSync('git', ['archive', commit], { maxBuffer: Infinity });
    execFileSync('tar', ['-x'], { cwd: folder, input });
    execFileSync(process.execPath, ['esbuild.mjs'], { cwd: folder });
  }
  return path.join(folder, 'dist/cli.js');
}

/** Installs a peer from npm outside the project's dependencies, and gives its node_modules. */
export function installPeer(spec: string) {
  const folder = path.resolve('node_modules/.cache/peers', spec.replaceAll('/', '+'));
  if (!existsSync(path.join(folder, 'node_modules'))) {
    mkdirSync(folder, { recursive: true });
    execFileSync('npm', ['install', '--prefix', folder, spec], { stdio: 'ignore' });
  }
  return path.join(folder, 'node_modules');
}
