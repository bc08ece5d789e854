// What `npm test` and `npm run test:all` consist of.
import path from 'node:path';
import { root } from './project';
import { fromPlaywright, fromVitest, type TestResult } from './test-reports';

export interface Stage {
  name: string;
  /** Scripts with their arguments, for Node. */
  commands: string[][];
  env?: NodeJS.ProcessEnv;
  needs?: 'build' | 'vsix';
  usesCodeServer?: boolean;
  /** Left out of `npm test`. */
  isOnlyInAll?: boolean;
  /** It replaces `dist`, so no other stage can run beside it. */
  rebuilds?: boolean;
  /** Turns a part of a file's name into the runner's filter. */
  filter?: (word: string) => string;
  /** Reads the runner's report. A stage without one counts as one test. */
  read?: (report: never) => TestResult[];
}

export const reportFile = (stage: string): string =>
  path.join(root, 'test-results', `${stage}.json`);

const tool = (file: string): string => path.join('node_modules', file);

function vitest(name: string): Stage {
  const report = ['--reporter=default', '--reporter=json', `--outputFile.json=${reportFile(name)}`];
  return {
    name,
    commands: [[tool('vitest/vitest.mjs'), 'run', `--project=${name}`, ...report]],
    // These tests wait a good deal, so a second worker pays even on a shared core.
    env: { VITEST_MAX_WORKERS: '2' },
    read: fromVitest,
  };
}

function playwright(name: string): Stage {
  const flags = ['--config=test/ui', `--project=${name}`, '--reporter=list,json'];
  return {
    name,
    commands: [[tool('@playwright/test/cli.js'), 'test', ...flags]],
    env: { PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile(name) },
    needs: 'vsix',
    usesCodeServer: true,
    // Playwright would also find the word in the path of the checkout.
    filter: (word) => `${word}[^/]*$`,
    read: fromPlaywright,
  };
}

/** They start in this order. The longest come first, so that no core is left idle at the end. */
export const stages: Stage[] = [
  { ...playwright('ui'), isOnlyInAll: true },
  { ...vitest('live'), needs: 'build', isOnlyInAll: true },
  playwright('journeys'),
  { name: 'lint', commands: [[tool('eslint/bin/eslint.js'), '.']] },
  vitest('unit'),
  vitest('office'),
  { ...vitest('contract'), needs: 'build' },
  { ...vitest('upgrade'), needs: 'build' },
  { ...vitest('oldest'), needs: 'build', isOnlyInAll: true },
  {
    name: 'host',
    commands: [['--import=tsx', 'test/host/support/run.ts']],
    needs: 'build',
    isOnlyInAll: true,
    read: (report: TestResult[]) => report,
  },
  {
    name: 'types',
    commands: ['.', 'webview'].map((project) => [tool('typescript/bin/tsc'), '-p', project]),
  },
  {
    name: 'format',
    commands: [[tool('prettier/bin/prettier.cjs'), '--check', '--log-level=warn', '.']],
  },
  { name: 'knip', commands: [[tool('knip/bin/knip.js')]] },
  { ...vitest('package'), needs: 'vsix', isOnlyInAll: true, rebuilds: true },
  { ...playwright('ship'), isOnlyInAll: true, rebuilds: true },
];
