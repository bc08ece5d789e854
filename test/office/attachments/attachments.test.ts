import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { perform, user } from '../../../src/core/operation';
import { attachBytes, withAttachments } from '../../../src/features/attachments';
import { addTicket, updateTicket } from '../../../src/features/queue';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

test('a link brings along only what its writer may share, and says why a file cannot be read', async () => {
  let passedOn = '';
  await using team = await openTeam({
    files: {
      ...agent('chief'),
      ...agent('legal'),
      ...agent('finance', 'desk:\n  secrets: [pay.csv]'),
      ...{ 'plan.md': 'PLAN', 'pay.csv': 'SALARY', '.env': 'TOKEN' },
    },
    script: ({ desk, calls }) =>
      desk === 'chief' && calls.length === 0
        ? call('mcp__desks__ask', { to: 'legal', question: passedOn })
        : 'Seen.',
  });
  const quote = attachBytes(team.folder, 'quote.txt', Buffer.from('QUOTE'));
  const link = `${path.posix.dirname(quote)}/link.txt`;
  symlinkSync(path.join(team.folder, 'pay.csv'), path.join(team.folder, link));
  passedOn = withAttachments('Look', [quote, 'plan.md', 'pay.csv', '.env', link, 'gone.md']);

  await team.desks('ask', 'chief', passedOn);

  const promptOf = (name: string) => team.requests.find(({ desk }) => desk === name)!.prompt;
  const contents = (name: string) => promptOf(name).match(/QUOTE|PLAN|SALARY|TOKEN/g);
  expect(contents('chief')).toEqual(['QUOTE', 'PLAN']);
  expect(contents('legal')).toEqual(['QUOTE']);
  expect(promptOf('chief')).toMatch(/gone\.md": could not be read.*does not exist/);
});

test('a file that cannot be attached stops the message', async () => {
  await using team = await openTeam({ files: { ...agent('chief'), 'a.zip': 'PK\0' } });
  const { code, stderr } = await team.run(['send', 'chief', 'Look', '--attach', 'a.zip']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('A desk cannot read a.zip')]);
  expect(await team.desks('exchanges')).toEqual([]);
});

test("a ticket's attachments reach its desk, from the description and from a comment", async () => {
  await using team = await openTeam({ files: agent('chief'), script: () => 'Seen.' });
  const attached = (name: string) =>
    withAttachments('See this', [
      attachBytes(team.folder, `${name}.txt`, Buffer.from(`${name} TEXT`)),
    ]);
  const call = { folder: team.folder, caller: user };
  const { id } = await perform(
    addTicket,
    { title: 'Pay', owner: 'chief', body: attached('invoice') },
    call,
  );
  await perform(updateTicket, { id, note: attached('receipt') }, call);

  await team.desks('up');

  await expect.poll(() => team.requests[0]?.prompt).toContain('invoice TEXT');
  expect(team.requests[0]?.prompt).toContain('receipt TEXT');
});

test("a file that is attached while a command runs is no part of that desk's change", async () => {
  const command = 'touch begun; until [ -e .claude/attachments ]; do sleep 0.05; done; sleep 0.1';
  await using team = await openTeam({
    files: agent('chief'),
    script: ({ calls }) => (calls.length === 0 ? call('Bash', { command }) : 'Done.'),
  });
  await team.desks('trust', '--autonomous');
  const asking = team.desks('ask', 'chief', 'Work');
  await expect.poll(() => team.has('begun')).toBe(true);

  attachBytes(team.folder, 'note.txt', Buffer.from('Mine'));
  await asking;

  await expect.poll(() => team.desks('changes')).toMatchObject([{ files: [{ path: 'begun' }] }]);
});
