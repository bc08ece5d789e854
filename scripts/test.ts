// `npm test` runs every stage. `npm test -- ui` runs one, and `npm test -- ui queue` one file.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build, root } from './project';
import { packVsix } from './vsix';

interface Tally {
  passed: number;
  failed: number;
}

interface Stage {
  needs?: 'build' | 'vsix';
  /** A script and its arguments, for Node. */
  commands: string[][];
  /** Turns a part of a file's name into the runner's filter. */
  filter?: (word: string) => string;
  /** Reads the runner's `test-results/STAGE.json`. A stage without one counts as one test. */
  count?: (report: never) => Tally;
}

const tool = (file: string): string => path.join('node_modules', file);

function vitest(project: string, needs: Stage['needs']): Stage {
  const reporters = ['--reporter=default', '--reporter=json'];
  const report = `--outputFile.json=test-results/${project}.json`;
  return {
    needs,
    commands: [[tool('vitest/vitest.mjs'), 'run', `--project=${project}`, ...reporters, report]],
    count: (report: { numTotalTests: number; numPassedTests: number }) => ({
      passed: report.numPassedTests,
      failed: report.numTotalTests - report.numPassedTests,
    }),
  };
}

const stages: Record<string, Stage> = {
  lint: {
    commands: [
      [tool('eslint/bin/eslint.js'), '.'],
      [tool('prettier/bin/prettier.cjs'), '--check', '--log-level=warn', '.'],
    ],
  },
  types: {
    commands: ['.', 'webview'].map((project) => [tool('typescript/bin/tsc'), '-p', project]),
  },
  knip: { commands: [[tool('knip/bin/knip.js')]] },
  unit: vitest('unit', 'build'),
  live: vitest('live', 'build'),
  'live-oldest': vitest('live-oldest', 'build'),
  package: vitest('package', 'vsix'),
  host: {
    needs: 'build',
    commands: [['--import=tsx', 'test/host/support/run.ts']],
    count: (report: Tally) => report,
  },
  ui: {
    needs: 'vsix',
    commands: [[tool('@playwright/test/cli.js'), 'test', '--config=test/ui']],
    // Playwright would also find the word in the path of the checkout.
    filter: (word) => `${word}[^/]*$`,
    count: ({
      stats,
    }: {
      stats: Record<'expected' | 'flaky' | 'unexpected' | 'skipped', number>;
    }) => ({
      passed: stats.expected + stats.flaky,
      failed: stats.unexpected + stats.skipped,
    }),
  },
};

/** A skipped test, a runner that fails by itself and a stage with no tests all count as failed. */
function run(name: string, { commands, filter = String, count }: Stage, given: string[]): Tally {
  const firstFlag = [...given, '-'].findIndex((word) => word.startsWith('-'));
  const filters = given.map((word, at) => (at < firstFlag ? filter(word) : word));
  console.log(`\n== ${name}`);
  const report = path.join(root, 'test-results', `${name}.json`);
  rmSync(report, { force: true });
  const exits = commands.map(
    (words) =>
      spawnSync(process.execPath, [...words, ...filters], { cwd: root, stdio: 'inherit' }).status,
  );
  const isClean = exits.every((status) => status === 0);
  if (!count) return { passed: Number(isClean), failed: Number(!isClean) };
  if (!existsSync(report)) return { passed: 0, failed: 1 };
  const { passed, failed } = count(JSON.parse(readFileSync(report, 'utf8')) as never);
  return { passed, failed: isClean && passed > 0 ? failed : Math.max(failed, 1) };
}

const words = process.argv.slice(2);
const firstFilter = [...words, ''].findIndex((word) => !Object.hasOwn(stages, word));
const [named, filters] = [words.slice(0, firstFilter), words.slice(firstFilter)];
if (named.length === 0 && filters.length > 0) {
  console.error(`Name a stage first: ${Object.keys(stages).join(', ')}.`);
  process.exit(2);
}

const chosen = Object.entries(stages).filter(
  ([name]) => words.length === 0 || named.includes(name),
);
if (chosen.some(([, { needs }]) => needs)) build();
if (chosen.some(([, { needs }]) => needs === 'vsix')) packVsix();
const results = chosen.map(([name, stage]) => ({ name, ...run(name, stage, filters) }));

const line = ({ passed, failed }: Tally): string => `${passed} passed, ${failed} failed`;
const sum = (key: keyof Tally): number => results.reduce((total, each) => total + each[key], 0);
console.log(['', ...results.map((each) => `${each.name.padEnd(12)} ${line(each)}`), ''].join('\n'));
console.log(line({ passed: sum('passed'), failed: sum('failed') }));
process.exitCode = sum('failed') > 0 ? 1 : 0;
