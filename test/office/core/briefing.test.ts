import { expect, test } from 'vitest';
import { liveBoardOf } from '../../../src/features/queue';
import { call, latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const file = 'desks/a/HANDOFF.md';
const handoff = (...rules: string[]) => ({
  [file]: `# a\n\n## Prohibitions\n\n${rules.map((rule) => `- ${rule}\n`).join('')}\n## Done\n\n- Counted the aprons, the towels and all the tea cosies\n`,
});

test('a change is told once, under its heading, and again whole after compaction', async () => {
  await using team = await openTeam({
    files: { ...agent('a'), ...handoff('Acme') },
    script: () => 'Yes.',
  });
  const ask = () => team.desks('ask', 'a', 'Ready?').then(() => team.requests.at(-1)!);
  const { system } = await ask();
  team.write(handoff('Acme', 'Bolt'));
  expect((await ask()).prompt).toMatch(/Under ## Prohibitions\nAdded: - Bolt$/);
  expect((await ask()).prompt).not.toContain('Bolt');

  await team.agent.sessionOf('a').compact();
  const last = await ask();
  expect(last.system).toBe(system);
  expect(last.everything).toMatch(/A summary[^]*Acme\n> - Bolt[^]*Counted/);
});

test('a change that no reply has followed is told again after a crash', async () => {
  const sent = latch();
  await using team = await openTeam({
    files: { ...agent('a'), ...handoff('Acme') },
    script: ({ prompt }) => (prompt.startsWith('Hang') ? new Promise(sent.open) : 'Yes.'),
  });
  await team.desks('ask', 'a', 'Ready?');
  team.write(handoff('Acme', 'Bolt'));
  await team.desks('send', 'a', 'Hang?');
  await sent.opened;
  await team.agent.sessionOf('a').kill();
  await team.desks('ask', 'a', 'Ready?');
  expect(team.requests.at(-1)!.prompt).toContain('Bolt');
});

test('a changed definition takes effect, and a fresh conversation opens with all as it is now', async () => {
  await using team = await openTeam({ files: { ...agent('a'), ...handoff('Acme') } });
  await team.desks('ask', 'a', 'Ready?');
  await team.desks('stop', 'a');
  team.write({ ...agent('a', '', 'New orders.'), ...handoff('Bolt'), ...agent('b') });
  await team.desks('ask', 'a', 'Ready?');
  expect(team.requests.at(-1)!.system).toMatch(/New orders[^]*Acme/);
  await team.desks('ask', 'b', 'ask a: Ready?');
  expect(team.requests.findLast(({ desk }) => desk === 'a')!.system).toMatch(/New orders[^]*Bolt/);
});

test('a decision reaches a desk at its next step, and keeps that step from ending the turn', async () => {
  await using team = await openTeam({
    files: agent('a'),
    async script({ calls }) {
      if (calls.length > 0) return 'Seen.';
      await team.desks('decide', 'Never use vendor A', '--why', 'It was late twice.');
      await expect.poll(() => heard).toBe(true);
      return call('mcp__desks__finish_ticket', { id, evidence: 'Ordered.' });
    },
  });
  let heard = false;
  liveBoardOf(await team.office()).on('other', () => (heard = true));
  const { id } = await team.desks('queue', 'add', 'Order', '--owner', 'a');
  await team.desks('up');
  await expect.poll(() => team.requests[1]?.everything).toContain('Never use vendor A');
});
