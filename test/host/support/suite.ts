import { writeFileSync } from 'node:fs';
import Mocha from 'mocha';
import type { TestResult } from '../../../scripts/test-reports';

/** What the editor calls: runs one bundled test file inside its extension host. */
export async function run() {
  const mocha = new Mocha({ timeout: 120_000, forbidPending: true, color: false });
  mocha.addFile(process.env.DESKS_TEST_FILE!);
  const results: TestResult[] = [];
  const failures = await new Promise<number>((resolve) => {
    mocha
      .run(resolve)
      .on('pass', (test) => results.push({ name: test.fullTitle(), verdict: 'passed' }))
      .on('fail', (test, { stack }) =>
        results.push({ name: test.fullTitle(), verdict: 'failed', error: stack }),
      );
  });
  writeFileSync(process.env.DESKS_TEST_REPORT!, JSON.stringify(results));
  if (failures > 0) throw new Error(`${failures} failed`);
}
