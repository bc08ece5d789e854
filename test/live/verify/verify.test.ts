import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { openTeam } from '../../support/office';

const files = { ...agent('a', '', 'Orders for a.'), ...agent('b', 'tools: Read') };

test('a round trip is proved with the real definitions, and leaves conversations clean', async () => {
  await using team = await openTeam({ files });

  const verdict = await team.desks('verify', 'a', 'b');

  expect(verdict).toMatchObject({
    ok: true,
    rehearsal: false,
    answer: expect.stringMatching(/^DESKS-/),
  });
  expect(verdict.steps).toMatchObject(
    ['asked', 'received', 'answered', 'returned'].map((name) => ({ name, ok: true })),
  );
  expect(team.requests[0]!.system).toContain('Orders for a.');
  expect(team.requests[0]!.everything).not.toContain(verdict.answer);
  expect(await team.desks('exchanges')).toEqual([]);
  await team.desks('ask', 'b', 'hello');
  expect(team.requests.at(-1)!.everything).not.toContain('check code');
});

test('a rehearsal says so, and never calls the model that would be paid for', async () => {
  await using team = await openTeam({ files });

  const { stdout } = await team.run(['verify', 'a', 'b', '--rehearse']);

  expect(stdout).toMatch(/: proved\nRehearsal/);
  expect(team.requests).toEqual([]);
});
