// `npm test` runs the main stages, and `npm run test:all` every one.
// `npm test -- ui` runs one stage, and `npm test -- ui queue` one file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { findChromium } from './editors/chromium';
import { findCodeServer } from './editors/code-server';
import { build, root } from './project';
import { describeFault, type TestResult } from './test-reports';
import { reportFile, stages, type Stage } from './test-stages';
import { packVsix } from './vsix';

interface Outcome {
  name: string;
  tests: TestResult[];
  seconds: number;
}

const maxFaultsShown = 5;

/** The stages that the command line names, and the words that go on to their runners. */
function choose(words: string[]): { chosen: Stage[]; runnerWords: string[] } {
  if (words.length === 0 || words.join() === '--all') {
    const chosen = stages.filter(({ isOnlyInAll }) => words.length > 0 || !isOnlyInAll);
    return { chosen, runnerWords: [] };
  }
  const names = stages.map(({ name }) => name);
  const count = [...words, ''].findIndex((word) => !names.includes(word));
  if (count === 0) {
    console.error(`Name a stage first: ${names.join(', ')}. Use "npm test -- STAGE".`);
    process.exit(2);
  }
  const chosen = stages.filter(({ name }) => words.slice(0, count).includes(name));
  return { chosen, runnerWords: words.slice(count) };
}

const { chosen, runnerWords } = choose(process.argv.slice(2));

/** Whether its commands all succeed. Output is held to the end, unless the stage is the only one. */
async function runCommands({ name, commands, env, filter = String }: Stage): Promise<boolean> {
  const firstFlag = [...runnerWords, '-'].findIndex((word) => word.startsWith('-'));
  const more = runnerWords.map((word, at) => (at < firstFlag ? filter(word) : word));
  const stdio = chosen.length === 1 ? 'inherit' : 'pipe';
  const output: Buffer[] = [];
  let isClean = true;
  console.log(`== ${name} has started`);
  for (const words of commands) {
    const options = { cwd: root, env: { ...process.env, ...env }, stdio } as const;
    const child = spawn(process.execPath, [...words, ...more], options);
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on('data', (chunk: Buffer) => output.push(chunk));
    }
    await once(child, 'close');
    isClean &&= child.exitCode === 0;
  }
  console.log(`== ${name} has ${isClean ? 'passed' : 'failed'}`);
  process.stdout.write(Buffer.concat(output));
  return isClean;
}

/** A runner that fails by itself and a stage with no tests count as failed. */
async function testsOf(stage: Stage): Promise<TestResult[]> {
  const { name, read } = stage;
  const report = reportFile(name);
  rmSync(report, { force: true });
  const isClean = await runCommands(stage);
  if (!read) return [{ name, verdict: isClean ? 'passed' : 'failed' }];
  const tests = existsSync(report) ? read(JSON.parse(readFileSync(report, 'utf8')) as never) : [];
  const isAccountedFor = isClean ? tests.length > 0 : tests.some(hasFailed);
  return isAccountedFor ? tests : [...tests, { name: `the runner of ${name}`, verdict: 'failed' }];
}

async function runStages(some: Stage[], atOnce: number): Promise<Outcome[]> {
  const waiting = [...some];
  const outcomes: Outcome[] = [];
  const runNext = async (): Promise<void> => {
    const stage = waiting.shift();
    if (!stage) return;
    const start = Date.now();
    const tests = await testsOf(stage);
    outcomes.push({ name: stage.name, tests, seconds: Math.round((Date.now() - start) / 1000) });
    await runNext();
  };
  await Promise.all(Array.from({ length: atOnce }, runNext));
  return outcomes;
}

function hasFailed({ verdict }: TestResult): boolean {
  return verdict === 'failed';
}

function tally(tests: TestResult[]): string {
  const failed = tests.filter(hasFailed).length;
  return `${tests.length - failed} passed, ${failed} failed`;
}

if (chosen.some(({ needs }) => needs)) build();
if (chosen.some(({ needs }) => needs === 'vsix')) packVsix();
// Two stages that each found the editor missing would install it over one another.
if (chosen.some(({ usesCodeServer }) => usesCodeServer)) {
  await findCodeServer();
  findChromium();
}
const sideBySide = chosen.filter(({ rebuilds }) => !rebuilds);
const alone = chosen.filter(({ rebuilds }) => rebuilds);
const outcomes = [
  ...(await runStages(sideBySide, availableParallelism())),
  ...(await runStages(alone, 1)),
];

// Faults come last, since the end of a log is what a CI service shows.
console.log();
for (const { name, tests, seconds } of outcomes) {
  console.log(`${name.padEnd(9)} ${String(seconds).padStart(4)} s  ${tally(tests)}`);
  const faults = tests.filter(hasFailed).slice(0, maxFaultsShown);
  for (const fault of faults) console.log(`  ${describeFault(fault)}`);
}
const all = outcomes.flatMap(({ tests }) => tests);
console.log(`\n${tally(all)}`);
process.exitCode = all.some(hasFailed) ? 1 : 0;
