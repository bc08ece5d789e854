import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { habits, lateRemark, unruly } from '../../support/habits';
import { openTeam } from '../../support/office';

test.each(habits)('a question passed on comes back with its whole answer: %s', async (habit) => {
  await using team = await openTeam({
    files: { ...agent('a'), ...agent('b') },
    script: unruly(undefined, { only: [habit], chance: 1 }),
  });
  const { answer } = await team.desks('ask', 'a', 'ask b: how many cups are left?');
  expect(answer.replaceAll(`\n\n${lateRemark}`, '')).toBe(
    'b (rehearsal) has read: how many cups are left?',
  );
});
