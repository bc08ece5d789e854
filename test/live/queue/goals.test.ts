import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { call, latch, openTeam } from '../../support/office';
import { add, addedIn, finish, hearings, isHearing, openings, ticketOf } from '../../support/queue';

test('a goal is handed out, amended midway, heard of once and closed', async () => {
  const amended = latch();
  await using team = await openTeam({
    files: { ...agent('chief'), ...agent('writer') },
    trust: ['--edits'],
    async script(request) {
      const { desk, calls, prompt, everything } = request;
      const write = (content: string) =>
        call('Write', { file_path: `${team.folder}/order.md`, content });
      if (isHearing(request)) {
        return calls.length === 0
          ? finish(/close the goal "(.+?)"/.exec(prompt)![1]!)
          : 'It is ready.';
      }
      if (desk === 'chief' && prompt.includes('Launch it.')) {
        const part = add('Order linen', { owner: 'writer', parent: addedIn(request)[0] });
        return (
          [add('Launch', { owner: 'chief', body: 'Spend $900.' }), part][calls.length] ?? 'On it.'
        );
      }
      if (prompt.includes('Spend only $500.')) {
        const id = /your ticket, id "(.+?)"/.exec(everything)![1]!;
        return [write('$500'), finish(id)][calls.length] ?? 'Done.';
      }
      if (!ticketOf(request) || calls.length > 0) return 'Nothing to add.';
      await amended.opened;
      return write('$900');
    },
  });
  await team.desks('up');
  await team.desks('ask', 'chief', 'Launch it.');
  await expect.poll(() => openings(team.requests)).toHaveLength(1);
  const goal = async () => (await team.desks('queue', 'search', 'Launch'))[0];
  await team.desks('queue', 'amend', (await goal()).id, 'Spend only $500.');
  await expect.poll(async () => (await team.statusOf('writer')).queued).toBe(1);
  amended.open();

  await expect.poll(goal).toMatchObject({ status: 'done' });
  expect(team.read('order.md')).toBe('$500');
  expect(hearings(team.requests)).toHaveLength(1);
  expect(hearings(team.requests)[0]!.prompt).toContain('Files: order.md');
  expect(hearings(team.requests)[0]!.everything).toContain('Launch it.');
});
