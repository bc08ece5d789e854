// Reads the reports of the three test runners into one form.
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import type { JsonTestResults } from 'vitest/node';
import { root } from './project';

export interface TestResult {
  name: string;
  /** A skipped test counts as failed. */
  verdict: 'passed' | 'failed';
  error?: string;
}

export function fromVitest({ testResults }: JsonTestResults): TestResult[] {
  return testResults.flatMap(({ name, message, assertionResults }) => {
    const file = path.relative(root, name);
    const tests = assertionResults.map(({ fullName, status, failureMessages }): TestResult => {
      const verdict = status === 'passed' ? 'passed' : 'failed';
      return { name: `${file} › ${fullName}`, verdict, error: failureMessages?.[0] };
    });
    return message ? [{ name: file, verdict: 'failed', error: message }, ...tests] : tests;
  });
}

export function fromPlaywright({ suites = [] }: JSONReport | JSONReportSuite): TestResult[] {
  return suites.flatMap((suite) => [
    ...suite.specs.flatMap(({ file, title, tests }) =>
      tests.map(({ status, results }): TestResult => ({
        name: `${file} › ${title}`,
        verdict: status === 'expected' ? 'passed' : 'failed',
        error: results.find(({ error }) => error)?.error?.stack,
      })),
    ),
    ...fromPlaywright(suite),
  ]);
}

/** The test's name, the start of its error, and the line of the test that threw it. */
export function describeFault({ name, error = '' }: TestResult): string {
  const lines = stripVTControlCharacters(error).split('\n').filter(Boolean);
  const message = lines.filter((line) => !/^\s+at /.test(line)).slice(0, 6);
  const place = lines.filter((line) => /^\s+at .*\.test\.ts:/.test(line)).slice(0, 1);
  const said = [...message, ...place].map((line) => line.trim().slice(0, 300));
  return [`failed: ${name}`, ...said].join('\n    ');
}
