import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { Store } from '../../../src/base/store';
import { markUnsaved } from '../../../src/base/unsaved';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { allowBash, trust } from '../changes/team';

test("a rename carries a desk's tickets, handoff, members and approved jobs", async () => {
  await using team = await openTeam({
    files: {
      ...agent('chief'),
      ...agent('shop', 'desk:\n  reportsTo: chief'),
      'desks/chief/HANDOFF.md': '# Handoff\n\n- Acme is late.\n',
    },
  });
  const { id } = await team.desks('queue', 'add', 'Plan the week', '--owner', 'chief');
  await team.desks(
    'jobs',
    'add',
    'digest',
    '--desk',
    'chief',
    '-p',
    'Sum up.',
    '--cron',
    '0 9 * * *',
  );
  await team.desks('jobs', 'approve', 'digest');
  await expect(team.desks('rename', 'chief', 'Shop')).rejects.toThrow('already a desk "shop"');
  const [ticket] = await team.desks('queue', 'list');
  const touched = ['desks/chief/HANDOFF.md', '.claude/agents/shop.md', '.claude/desks.json'];
  for (const file of [...touched, ticket.file]) {
    const saved = markUnsaved(path.resolve(team.folder, file));
    await expect(team.desks('rename', 'chief', '비서')).rejects.toThrow('unsaved changes');
    saved();
    expect(team.read('.claude/agents/chief.md')).toContain('name: chief');
  }

  expect(await team.desks('rename', 'chief', '비서')).toEqual({ name: '비서' });
  expect(team.read('.claude/agents/비서.md')).toContain('role: chief');
  expect(team.read('.claude/agents/shop.md')).toContain('reportsTo: 비서');
  expect(team.read('desks/비서/HANDOFF.md')).toContain('Acme is late.');
  expect(await team.desks('queue', 'list')).toMatchObject([{ id, owner: '비서' }]);
  expect(await team.desks('jobs')).toMatchObject([{ job: { desk: '비서' }, triggers: 'approved' }]);
  expect(JSON.stringify(await team.desks('status'))).not.toContain('has left the team');
});

test('a finished ticket stays as it ended, and Ask for Changes finds its renamed desk', async () => {
  await using team = await openTeam({
    files: { ...agent('buyer'), ...allowBash },
    trust,
    script({ desk, prompt, calls }) {
      const [, id] = /your ticket, id "(.+?)"/.exec(prompt) ?? [];
      const steps = [
        call('Bash', { command: `echo ${desk} > order.md` }),
        call('mcp__desks__finish_ticket', { id, evidence: 'Written' }),
      ];
      return (id && steps[calls.length]) || 'Done.';
    },
  });
  const { id } = await team.desks('queue', 'add', 'Order rye', '--owner', 'buyer');
  const list = () => team.desks('queue', 'list');
  await team.desks('up');
  await expect.poll(list).toMatchObject([{ status: 'done' }]);
  const [{ file }] = await list();
  const finished = team.read(file);

  await team.desks('rename', 'buyer', 'purchasing');
  expect(team.read(file)).toBe(finished.replace('owner: buyer', 'owner: purchasing'));
  await team.desks('revise', (await team.desks('changes', id))[0].id, 'Twice as much');
  await expect.poll(() => team.read('order.md')).toBe('purchasing\n');
});

test('a job whose desk is unknown is not approved', async () => {
  const jobs = { digest: { desk: 'chef', prompt: 'Sum up.', on: { cron: '0 9 * * *' } } };
  await using team = await openTeam({
    files: { ...agent('chief'), '.claude/desks.json': JSON.stringify({ jobs }) },
  });
  await expect(team.desks('jobs', 'approve', 'digest')).rejects.toThrow('Did you mean "chief"');
  expect(await team.desks('jobs')).toMatchObject([{ triggers: 'waiting' }]);
});

test('a renamed desk keeps its notes, and what it has spent today', async () => {
  const notes = '.claude/agent-memory';
  await using team = await openTeam({
    files: {
      ...agent('buyer', 'memory: project\ndesk:\n  dailyUsd: 5'),
      [`${notes}/buyer/MEMORY.md`]: '- Acme is late.\r\n',
      [`${notes}/buyer/prices.md`]: 'Linen: 4\n',
    },
  });
  await team.desks('ask', 'buyer', 'Hello.');
  await team.desks('cost', 'raise', '9', '--desk', 'buyer');
  const { totalUsd } = await team.desks('cost');
  expect(totalUsd).toBeGreaterThan(0);

  await team.desks('rename', 'buyer', '購買');
  const { byDesk, caps } = await team.desks('cost');
  expect(byDesk).toEqual({ 購買: totalUsd });
  expect(caps).toContainEqual(
    expect.objectContaining({ desk: '購買', usd: 9, spentUsd: totalUsd }),
  );
  expect(team.read(`${notes}/購買/prices.md`)).toBe('Linen: 4\n');
  await team.desks('fresh', '購買');
  await team.desks('ask', '購買', 'Who is late?');
  expect(team.requests.at(-1)!.everything).toContain('Acme is late.');

  const grown = '- Acme is late.\r\n- So is Bolt.\r\n';
  team.write({ [`${notes}/購買/MEMORY.md`]: grown });
  await team.desks('rename', '購買', 'buyer');
  expect(team.read(`${notes}/buyer/MEMORY.md`)).toBe(grown);
});

test('a message that a rename has stopped is retried under the new name', async () => {
  await using team = await openTeam({
    files: agent('buyer'),
    script: ({ desk }) => (desk === 'buyer' ? new Promise(() => undefined) : 'Ordered.'),
  });
  const { id } = await team.desks('send', 'buyer', 'Order rye.');
  await team.desks('rename', 'buyer', 'purchasing');
  await team.desks('retry', id);
  await expect
    .poll(() => team.desks('exchanges'))
    .toMatchObject([{ state: 'failed' }, { to: 'purchasing', answer: 'Ordered.' }]);
});

test('a rename changes nothing while private state cannot be written', async () => {
  await using team = await openTeam({ files: agent('buyer') });
  await team.office();
  using write = vi.spyOn(Store.prototype, 'write');
  write.mockImplementation(() => {
    throw new Error('The disk is full.');
  });
  await expect(team.desks('rename', 'buyer', 'purchasing')).rejects.toThrow('The disk is full.');
  expect(team.read('.claude/agents/buyer.md')).toContain('name: buyer');
});

test('a rename changes the name that opens the description, and no topic', async () => {
  const description = 'The orders desk. Send work about orders to this desk.';
  await using team = await openTeam({
    files: {
      '.claude/agents/orders.md': `---\nname: orders\ndescription: ${description}\n---\nShip.\n`,
    },
  });
  await team.desks('rename', 'orders', 'shop');
  expect(team.read('.claude/agents/shop.md')).toContain('The shop desk. Send work about orders');
});
