import { expect, test } from 'vitest';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { factOf } from '../../support/gate-team';

const approval = (plan: string) => call('mcp__desks__request_approval', { plan });

test('a card shows the plans of its own work, and no words from before the latest message', async () => {
  await using team = await openTeam({
    files: agent('writer'),
    script: ({ prompt, calls }) => {
      const step = (...replies) => replies[calls.length] ?? 'Done.';
      if (prompt.includes("user's answer")) return step(approval('Post the price'));
      if (prompt.includes('Write the newsletter'))
        return step({ ...approval('Post the newsletter'), text: 'It is proofread.' });
      if (!prompt.includes('Announce the apron')) return 'Done.';
      const question = call('mcp__desks__ask', { to: 'user', question: 'Which price?' });
      return step(approval('Post a teaser'), question, 'I will wait.');
    },
  });
  const waiting = async (words: string) => {
    const find = async () =>
      (await team.desks('gate', 'list')).find((need) => (need.action ?? need.title) === words);
    await expect.poll(find).toBeDefined();
    return find();
  };
  const plansOf = (need) => [factOf(need, 'Approved plan'), factOf(need, "The desk's plan")];

  await team.desks('queue', 'add', 'Announce the apron', '--owner', 'writer');
  await team.desks('up');
  await team.desks('gate', 'approve', (await waiting('Post a teaser')).id);
  const question = await waiting('Which price?');
  const { roster } = await team.office();
  await expect.poll(() => roster.desk('writer').work).toBeUndefined();

  await team.desks('send', 'writer', 'Write the newsletter');
  const other = await waiting('Post the newsletter');
  expect(plansOf(other)).toEqual([undefined, 'It is proofread.']);
  await team.desks('gate', 'approve', other.id);

  await team.desks('gate', 'approve', question.id, '--answer', '$29');
  expect(plansOf(await waiting('Post the price'))).toEqual(['Post a teaser', undefined]);
});
