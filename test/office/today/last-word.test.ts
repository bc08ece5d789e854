import { expect, test } from 'vitest';
import { lastWordOf } from '../../../src/features/today/last-word';
import { call, latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

test('the last word of a desk is all of a reply that came in two parts, and none of an earlier one', async () => {
  const rest = latch();
  await using team = await openTeam({
    files: agent('chief'),
    script: ({ prompt }) =>
      prompt.includes('Plan') ? rest.opened.then(() => 'Part two') : 'Hello',
  });
  await team.desks('ask', 'chief', 'Hi');
  const asked = team.desks('ask', 'chief', 'Plan');
  await expect.poll(() => team.requests.length).toBe(2);
  team.agent.sessionOf('chief').emit({ type: 'text', text: 'Part one' });
  rest.open();
  await asked;
  expect(lastWordOf(team.folder, 'chief', 0)?.text).toBe('Part one\n\nPart two');
});

test("the result of a message is the desk's whole answer, and not only its last part", async () => {
  const rest = latch();
  await using team = await openTeam({
    files: agent('chief'),
    trust: ['--edits'],
    script: ({ prompt, calls }) => {
      if (!prompt.includes('Order')) return 'Noted.';
      if (calls.length === 0) return call('Write', { file_path: 'order.md', content: 'Rice' });
      return rest.opened.then(() => 'My command has ended.');
    },
  });
  const asked = team.desks('ask', 'chief', 'Order rice');
  await expect.poll(() => team.requests.length).toBe(2);
  team.agent.sessionOf('chief').emit({ type: 'text', text: 'Ordered.' });
  rest.open();
  await asked;
  await expect
    .poll(async () => (await team.desks('status')).done)
    .toMatchObject([{ outcome: 'Ordered.\n\nMy command has ended.' }]);
});
