import { expect, test } from 'vitest';
import { call, fakeClock, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const files = { ...agent('chief'), ...agent('sourcing') };

test('a desk asks another, and both are charged for their calls', async () => {
  await using team = await openTeam({ files });
  const { answer } = await team.desks('ask', 'chief', 'ask sourcing: Linen?');
  expect(answer).toBe('sourcing (rehearsal) has read: Linen?');
  await expect
    .poll(async () => (await team.desks('cost')).byDesk)
    .toEqual({ chief: 0.015, sourcing: 0.015 });
});

test('guards run by phase, whatever the order in which they were added', async () => {
  await using team = await openTeam({ files });
  const { guards } = await team.office();
  const seen: string[] = [];
  for (const phase of ['record', 'gate', 'budget', 'amend', 'scope'] as const) {
    guards.add(phase, ({ kind, command }) => {
      if (kind === 'command') seen.push(`${phase} ${command}`);
      return undefined;
    });
  }
  await team.desks('ask', 'chief', 'run: echo a');
  expect(seen).toEqual([
    'budget echo a',
    'scope echo a',
    'gate echo a',
    'amend echo a',
    'record echo a',
  ]);
});

test('work with a folder of its own runs there, and the team root stays', async () => {
  await using team = await openTeam({
    files: { ...files, 'elsewhere/.keep': '' },
    trust: ['--edits'],
    script: ({ calls }) => (calls[0] ? 'Done.' : call('Write', { file_path: 'a', content: 'A' })),
  });
  const desk = (await team.office()).desk('chief');
  const where = { conversation: 'apart', folder: `${team.folder}/elsewhere` };
  await desk.deliver({ kind: 'question', from: 'user', text: 'Go', note: '', ...where }).outcome;
  expect([team.has('a'), team.read('elsewhere/a')]).toEqual([false, 'A']);
  expect(team.agent.sessionOf('chief').spec.env.DESKS_FOLDER).toBe(team.folder);
});

test('a desk sleeps after ten idle minutes, and remembers when it wakes, even after a crash', async () => {
  using clock = fakeClock();
  await using team = await openTeam({ files });
  await team.desks('ask', 'chief', 'The colour is teal.');
  await expect.poll(() => team.statusOf('chief')).toMatchObject({ state: 'idle' });
  await clock.advance(600_000);
  await expect.poll(() => team.statusOf('chief')).toMatchObject({ state: 'asleep' });

  await team.crash();
  await team.desks('ask', 'chief', 'Which colour?');
  expect(team.requests.at(-1)!.everything).toContain('teal');
});
