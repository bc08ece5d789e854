import { spawn } from 'node:child_process';
import { test } from 'vitest';
import { cliPath, openTeam } from '../../support/office';
import { soakFiles, soakModel, soakRounds } from '../../support/soak/plan';
import { realProcesses } from '../../support/soak/real-processes';
import { Soak } from '../../support/soak/soak';

// `DESKS_TEST_ROUNDS=200 npm test -- live soak` is the long form.
const rounds = soakRounds(12, ['desk', 'desk', 'office', 'client']);

test(
  `${rounds.length} rounds of kills, outages and the user's moves lose nothing and double nothing`,
  // What is lost once is a fault, whatever a second run finds.
  { timeout: 120_000 + rounds.length * 15_000 },
  async () => {
    const model = soakModel();
    await using team = await openTeam({ files: soakFiles, script: model.script });
    const soak = new Soak(team, model, realProcesses());
    await soak.play(rounds, (desk, text) => {
      const how = { cwd: team.folder, env: team.env, stdio: 'ignore' } as const;
      const client = spawn(process.execPath, [cliPath, 'ask', desk, text], how);
      return { isSent: false, kill: () => client.kill('SIGKILL') };
    });
    console.log(await soak.check());
  },
);
