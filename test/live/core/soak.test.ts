import { spawn } from 'node:child_process';
import { test } from 'vitest';
import { cliPath, openTeam } from '../../support/office';
import { Soak, soakFiles, soakRounds, soakScript } from '../../support/soak';

// `DESKS_TEST_ROUNDS=200 npm test -- live soak` is the long form.
const rounds = soakRounds(12, ['desk', 'desk', 'office', 'client']);

test(
  `${rounds.length} rounds of killing desks, the office and clients lose nothing and double nothing`,
  // What is lost once is a fault, whatever a second run finds.
  { timeout: 120_000 + rounds.length * 15_000 },
  async () => {
    await using team = await openTeam({ files: soakFiles, script: soakScript });
    const soak = new Soak(team);
    await soak.play(rounds, (desk, text) => {
      const how = { cwd: team.folder, env: team.env, stdio: 'ignore' } as const;
      const client = spawn(process.execPath, [cliPath, 'ask', desk, text], how);
      return { isSent: false, kill: () => client.kill('SIGKILL') };
    });
    console.log(await soak.check());
  },
);
