import path from 'node:path';
import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { askDesk, call, latch, openTeam, questionId } from '../../support/office';
import {
  finish,
  isRouting,
  needsOf,
  statusOf,
  ticket,
  ticketOf,
  update,
} from '../../support/queue';

const desks = { ...agent('chief'), ...agent('writer'), ...agent('legal') };

test('a ticket is routed, asked about, checked, mended and finished, and the next one starts, with no user action', async () => {
  await using team = await openTeam({
    files: {
      ...desks,
      ...ticket(
        'terms',
        'status: open\ndone_when: They name the period\ncheck: grep "30 days" terms.txt',
      ),
      ...ticket('post', 'status: open\nowner: legal\nblocked_by: [terms]'),
    },
    trust: ['--edits'],
    script(request) {
      const { desk, calls } = request;
      const id = questionId(request);
      if (id)
        return calls.length > 0 ? 'Replied.' : call('mcp__desks__reply', { id, answer: '30 days' });
      if (isRouting(request))
        return calls.length > 0 ? 'Routed.' : update('terms', { owner: 'writer' });
      if (!ticketOf(request)) return 'Nothing to add.';
      if (desk === 'legal') return calls.length > 0 ? 'Posted.' : finish('post');
      const write = (content = '') =>
        call('Write', { file_path: path.join(team.folder, 'terms.txt'), content });
      const steps = [
        askDesk('legal', 'How long?'),
        finish('terms'),
        write(calls[0]?.text),
        finish('terms'),
      ];
      return steps[calls.length] ?? 'Finished.';
    },
  });
  await team.desks('start', 'chief');
  expect(team.requests).toEqual([]);

  await team.desks('up');
  await expect.poll(() => statusOf(team, 'post')).toBe('done');
  expect(await team.desks('queue', 'list')).toMatchObject([
    { id: 'post', owner: 'legal', proof: 'unverified' },
    { id: 'terms', owner: 'writer', proof: 'verified', status: 'done' },
  ]);
  expect(team.read('queue/terms.md')).toMatch(
    /check failed \(exit code 2\)[^]*No such file[^]*check passed[^]*30 days/,
  );
  expect(team.read('queue/post.md')).toContain('legal: Evidence: I looked.');
  expect(team.requests.some(({ calls }) => calls[1]?.text.includes('No such file'))).toBe(true);
  expect(await team.desks('exchanges')).toMatchObject([
    { subject: 'ticket:terms', state: 'returned' },
  ]);
  expect(await needsOf(team)).toEqual([]);

  const [, today] = /- (\S+) \S+ legal/.exec(team.read('queue/post.md'))!;
  const report = `queue/reports/${today}.md`;
  await expect.poll(() => team.has(report) && team.read(report)).toContain('## Done (2)');
});

test("a killed desk's ticket is resumed, also by the next office, and a stopped desk's is released", async () => {
  const never = latch();
  await using team = await openTeam({
    files: { ...desks, ...ticket('a', 'owner: writer') },
    script: () => never.opened.then(() => 'Too late.'),
  });
  await team.desks('up');
  await expect.poll(() => team.requests.length).toBe(1);
  process.kill((await team.statusOf('writer')).process.pid, 'SIGKILL');
  await expect.poll(() => team.requests.length).toBe(2);
  expect(team.requests[1]!.prompt).toContain('begun before');

  process.kill(team.officePid(), 'SIGKILL');
  await team.desks('up');
  await expect.poll(() => team.requests.length).toBe(3);

  await team.desks('stop', 'writer');
  await expect.poll(() => statusOf(team, 'a')).toBe('open');
  expect(await team.statusOf('writer')).toMatchObject({ state: 'asleep' });
});
