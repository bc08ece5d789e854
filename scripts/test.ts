// `npm test` runs every stage. `npm test -- ui` runs one, and `npm test -- ui queue` one file.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build, root } from './project';
import { describeFault, fromPlaywright, fromVitest, type TestResult } from './test-reports';
import { packVsix } from './vsix';

interface Stage {
  needs?: 'build' | 'vsix';
  /** A script and its arguments, for Node. */
  commands: string[][];
  /** Turns a part of a file's name into the runner's filter. */
  filter?: (word: string) => string;
  /** Reads the runner's `test-results/STAGE.json`. A stage without one counts as one test. */
  read?: (report: never) => TestResult[];
}

const maxFaultsShown = 5;

const tool = (file: string): string => path.join('node_modules', file);

function vitest(project: string, needs: Stage['needs']): Stage {
  const reporters = ['--reporter=default', '--reporter=json'];
  const report = `--outputFile.json=test-results/${project}.json`;
  return {
    needs,
    commands: [[tool('vitest/vitest.mjs'), 'run', `--project=${project}`, ...reporters, report]],
    read: fromVitest,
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
    read: (report: TestResult[]) => report,
  },
  ui: {
    needs: 'vsix',
    commands: [[tool('@playwright/test/cli.js'), 'test', '--config=test/ui']],
    // Playwright would also find the word in the path of the checkout.
    filter: (word) => `${word}[^/]*$`,
    read: fromPlaywright,
  },
};

/** A skipped test, a runner that fails by itself and a stage with no tests all count as failed. */
function run(
  name: string,
  { commands, filter = String, read }: Stage,
  given: string[],
): TestResult[] {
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
  if (!read) return [{ name, verdict: isClean ? 'passed' : 'failed' }];
  const tests = existsSync(report) ? read(JSON.parse(readFileSync(report, 'utf8')) as never) : [];
  const isAccountedFor = isClean ? tests.length > 0 : tests.some(hasFailed);
  return isAccountedFor ? tests : [...tests, { name: `the runner of ${name}`, verdict: 'failed' }];
}

function hasFailed({ verdict }: TestResult): boolean {
  return verdict === 'failed';
}

function tally(tests: TestResult[]): string {
  const failed = tests.filter(hasFailed).length;
  return `${tests.length - failed} passed, ${failed} failed`;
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
const results = chosen.map(([name, stage]) => ({ name, tests: run(name, stage, filters) }));

// Faults come last, since the end of a log is what a CI service shows.
console.log();
for (const { name, tests } of results) {
  console.log(`${name.padEnd(12)} ${tally(tests)}`);
  const faults = tests.filter(({ verdict }) => verdict !== 'passed');
  for (const fault of faults.slice(0, maxFaultsShown)) console.log(`  ${describeFault(fault)}`);
}
const all = results.flatMap(({ tests }) => tests);
console.log(`\n${tally(all)}`);
process.exitCode = all.some(hasFailed) ? 1 : 0;
