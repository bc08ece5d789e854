import { expect, test } from 'vitest';
import { ask } from '../../../src/core/exchange/operations';
import { fakeClock, openTeam } from '../../support/fake/office';
import { soakFiles, soakModel, soakRounds } from '../../support/soak/plan';
import { Soak } from '../../support/soak/soak';

// `DESKS_TEST_ROUNDS=200 npm test -- office soak` is the long form.
const rounds = soakRounds(18, [...Array(4).fill(['desk', 'client']).flat(), 'office']);

test(
  `${rounds.length} rounds of kills, outages and the user's moves lose nothing and double nothing`,
  { timeout: 120_000 + rounds.length * 2000 },
  async () => {
    using clock = fakeClock();
    // The other habits are absorbed by Claude Code and its adapter.
    const model = soakModel(['parallel', 'thinking', 'talk']);
    await using team = await openTeam({ files: soakFiles, script: model.script });
    const { sessions } = team.agent;
    const soak = new Soak(team, model, {
      callUsd: 0.0075,
      longestWaitMs: 20,
      killDesk: (pid) => sessions.find((session) => session.pid === pid)!.kill(),
      killOffice: () => team.crash(),
      hurry: () => clock.advance(30_000),
      check: () => void expect(sessions.filter(({ isAlive }) => isAlive)).toEqual([]),
    });
    await soak.play(rounds, async (to, question) => {
      await clock.advance(5000);
      const client = await team.connect();
      client.call(ask, { to, question }).catch(() => undefined);
      return { isSent: false, kill: () => client.close() };
    });
    console.log(await soak.check());
  },
);
