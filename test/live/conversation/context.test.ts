import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { openTeam } from '../../support/office';

test('a conversation tells how full it is, is compacted, and goes on with another model', async () => {
  const usage = { input_tokens: 50_000, output_tokens: 100 };
  await using team = await openTeam({
    files: agent('chief', 'model: haiku'),
    script: () => ({ text: 'Noted.', usage }),
  });
  await team.desks('ask', 'chief', 'The linen comes from Vilnius.');
  await team.desks('ask', 'chief', 'Thank you.');
  expect(await team.desks('model', 'chief')).toMatchObject({
    chosen: 'haiku',
    model: expect.stringContaining('haiku'),
    fill: { tokens: expect.closeTo(50_050, -3), limit: expect.any(Number) },
  });

  expect((await team.desks('compact', 'chief')).fill.tokens).toBeLessThan(25_000);

  await team.desks('model', 'chief', 'sonnet');
  await team.desks('ask', 'chief', 'Where were we?');
  const { everything, raw } = team.requests.at(-1)!;
  expect(everything).not.toContain('Vilnius');
  expect(JSON.parse(raw).model).toContain('sonnet');
});
