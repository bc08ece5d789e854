import { writeFileSync } from 'node:fs';
import Mocha from 'mocha';

/** What the editor calls: runs one bundled test file inside its extension host. */
export async function run() {
  const mocha = new Mocha({ timeout: 120_000, forbidPending: true, color: false });
  mocha.addFile(process.env.DESKS_TEST_FILE!);
  const { stats } = await new Promise<Mocha.Runner>((resolve) => {
    const runner = mocha.run(() => resolve(runner));
  });
  const tally = { passed: stats!.passes, failed: stats!.failures };
  writeFileSync(process.env.DESKS_TEST_TALLY!, JSON.stringify(tally));
  if (tally.failed > 0) throw new Error(`${tally.failed} failed`);
}
