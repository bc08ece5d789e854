import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { stateFolder } from '../../../src/base/state';
import { deskFolder } from '../../../src/core/desk/conversations';
import { readHistory } from '../../../src/core/desk/history';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

type Team = Awaited<ReturnType<typeof openTeam>>;

const handoff = '# Handoff\r\n\r\n## Prohibitions\r\n- Never order from Acme.\r\n';
const files = {
  ...agent('buyer'),
  ...agent('chief'),
  'desks/buyer/HANDOFF.md': handoff,
  'desks/buyer/HANDOFF.archive.2026-03-02.md': '- Counted the linen.\n',
};

const offers = async (team: Team) =>
  (await team.desks('gate', 'list', '--notices')).filter(({ title }) =>
    /left the team/.test(title),
  );
const remove = (team: Team, name: string) =>
  rmSync(path.join(team.folder, `.claude/agents/${name}.md`));

test('one notice moves a renamed desk’s tickets, handoff and conversation', async () => {
  await using team = await openTeam({ files });
  await team.desks('ask', 'buyer', 'The colour is teal.');
  const open = await team.desks('queue', 'add', 'Order linen', '--owner', 'buyer');
  const done = await team.desks('queue', 'add', 'Order thread', '--owner', 'buyer');
  await team.desks('queue', 'move', done.id, 'dropped');

  team.write({ '.claude/agents/buyer.md': Object.values(agent('구매'))[0]! });

  await expect
    .poll(() => offers(team))
    .toMatchObject([{ choices: [{ label: 'Move to 구매' }, { label: 'Leave Them' }] }]);
  await team.desks('gate', 'approve', (await offers(team))[0].id);
  const ownerOf = async ({ id }) =>
    (await team.desks('queue', 'list')).find((ticket) => ticket.id === id).owner;
  await expect.poll(() => ownerOf(open)).toBe('구매');
  expect(await ownerOf(done)).toBe('buyer');
  expect(team.read('desks/구매/HANDOFF.md')).toBe(handoff);
  expect(team.read('desks/구매/HANDOFF.archive.2026-03-02.md')).toBe('- Counted the linen.\n');
  expect(team.has('desks/buyer')).toBe(false);
  await team.desks('ask', '구매', 'Which colour?');
  expect(team.requests.at(-1)!.everything).toMatch(/Never order from Acme[^]*teal/);
  const entries = readHistory(deskFolder(stateFolder(team.folder), '구매'));
  expect(entries[0]).toMatchObject({ text: 'The colour is teal.' });
  await team.close();
  expect(await offers(team)).toEqual([]);
});

test('a desk deleted while no office ran is noticed, and its successor loses nothing of its own', async () => {
  await using team = await openTeam({
    files: { ...files, 'desks/chief/HANDOFF.md': '# Handoff\n\n## Prohibitions\n- Never pay.\n' },
  });
  await team.desks('ask', 'buyer', 'The colour is teal.');
  await team.desks('ask', 'chief', 'The size is large.');
  await team.close();
  remove(team, 'buyer');
  expect(await offers(team)).toHaveLength(1);

  expect(await team.desks('move-desk', 'buyer', 'chief')).toEqual({
    tickets: [],
    handoff: 'desks/chief/HANDOFF.md',
    conversation: false,
  });

  expect(await offers(team)).toEqual([]);
  await team.desks('ask', 'chief', 'Which size?');
  expect(team.requests.at(-1)!.everything).toMatch(/Never pay[^]*large[^]*Never order from Acme/);
});

test('the notice names the tickets, and offers every desk, the chief first', async () => {
  const others = ['ads', 'books', 'care', 'web'];
  await using team = await openTeam({
    files: Object.assign({}, files, ...others.map((name) => agent(name))),
  });
  await team.desks('queue', 'add', 'Order linen', '--owner', 'buyer');
  await team.office();
  await team.close();
  remove(team, 'buyer');

  const [{ facts, choices }] = await offers(team);

  expect(facts).toContainEqual({ label: 'Unfinished tickets', text: 'Order linen' });
  expect(choices.map(({ label }) => label)).toEqual([
    ...['chief', ...others].map((name) => `Move to ${name}`),
    'Leave Them',
  ]);
});

test('the notice goes when the desk comes back, or for good with "Leave Them"', async () => {
  await using team = await openTeam({ files });
  await team.office();
  const [file, away] = ['.claude/agents/buyer.md', 'away.md'].map((name) =>
    path.join(team.folder, name),
  ) as [string, string];
  await team.close();
  renameSync(file, away);
  expect(await offers(team)).toHaveLength(1);
  await team.close();
  renameSync(away, file);
  expect(await offers(team)).toEqual([]);
  await team.close();
  renameSync(file, away);

  await team.desks('gate', 'deny', (await offers(team))[0].id);

  await team.close();
  expect(await offers(team)).toEqual([]);
  expect(team.read('desks/buyer/HANDOFF.md')).toBe(handoff);
});

test('a broken definition, or a desk that left nothing, brings no offer', async () => {
  await using team = await openTeam({ files });
  await team.office();
  await team.close();
  team.write({ '.claude/agents/buyer.md': '---\nname: buyer\n---\n' });
  remove(team, 'chief');

  expect(await offers(team)).toEqual([]);
});

test('nothing is moved from a desk that is on the team, or never was', async () => {
  await using team = await openTeam({ files });

  expect(await team.run(['move-desk', 'buyer', 'chief'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('still on the team'),
  });
  expect(await team.run(['move-desk', 'byuer', 'chief'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No desk named "byuer"'),
  });
});
