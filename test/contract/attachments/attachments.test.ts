import path from 'node:path';
import { expect, test } from 'vitest';
import { pdf, png, xlsx } from '../../support/attachments';
import { agent, scratchFolder } from '../../support/folder';
import { call, openTeam } from '../../support/office';

const orders = xlsx({
  Orders: Array.from({ length: 3000 }, (_, index) => [`order-${index + 1}`, index]),
});

test('each kind of attachment is in the first request, even of a desk that cannot read files', async () => {
  using downloads = scratchFolder({
    '사진 1.png': png(),
    'huge.png': png(2500),
    'quote.pdf': pdf,
    'prices.xlsx': xlsx({ 가격: [['앞치마', 12000]] }),
  });
  await using team = await openTeam({
    files: { ...agent('chief', 'tools: WebSearch'), 'notes.txt': 'Call Acme on Monday' },
    script: () => 'Seen.',
  });
  const files = ['사진 1.png', 'huge.png', 'quote.pdf', 'prices.xlsx']
    .map((name) => path.join(downloads.path, name))
    .concat('notes.txt');

  await team.desks('ask', 'chief', 'Look', ...files.flatMap((file) => ['--attach', file]));

  const [first, ...more] = team.requests.filter(({ desk }) => desk === 'chief');
  expect(more).toEqual([]);
  const { raw, everything } = first!;
  const pictures = [...raw.matchAll(/"data":"((?:iVBOR|\/9j\/)[^"]+)"/g)].map(([, data]) => data);
  expect(pictures).toHaveLength(2);
  expect(pictures).toContain(png().toString('base64'));
  // The model would refuse a picture of this size.
  expect(pictures).not.toContain(png(2500).toString('base64'));
  expect(raw).toContain(pdf.toString('base64'));
  expect(everything).toContain('앞치마,12000');
  expect(everything).toContain('Call Acme on Monday');
});

test('a PDF that is too long to come along is read without a prompt', async () => {
  const long = Buffer.from(pdf.toString().replace('/Count 1', '/Count 1 /Note(/Count 99)'));
  using downloads = scratchFolder({ 'terms.pdf': long });
  await using team = await openTeam({
    files: agent('chief', 'tools: Read'),
    script: ({ prompt, calls }) =>
      calls.length > 0
        ? 'Read.'
        : call('Read', { file_path: /"(.*)": not included/.exec(prompt)?.[1] }),
  });

  await team.desks('ask', 'chief', 'Look', '--attach', path.join(downloads.path, 'terms.pdf'));

  const sent = team.requests.map(({ raw }) => raw.includes(long.toString('base64')));
  expect(sent).toEqual([false, true]);
});

test('a desk without Bash reads a spreadsheet in the folder, to its last row', async () => {
  await using team = await openTeam({
    files: { ...agent('chief', 'tools: Read'), 'orders.xlsx': orders },
    script({ calls, everything }) {
      if (calls.length === 0) return call('Read', { file_path: 'orders.xlsx' });
      const rest = /For the rest, Read "(.*?)"/.exec(everything)?.[1];
      return calls[1]?.text ?? call('Read', { file_path: rest, offset: 2999, limit: 5 });
    },
  });

  const { answer } = await team.desks('ask', 'chief', 'What was ordered last?');

  expect(team.requests.at(-1)!.everything).toContain('order-1,0\norder-2,1');
  expect(answer).toContain('order-3000,2999');
});

test("a spreadsheet stays shut where a rule, a secret or the folder's edge would stop Read", async () => {
  using outside = scratchFolder({ 'far.xlsx': orders });
  const names = ['denied.xlsx', 'asked.xlsx', 'pay.xlsx'];
  await using team = await openTeam({
    files: {
      ...agent('chief', 'tools: Read'),
      ...agent('finance', 'desk:\n  secrets: [pay.xlsx]'),
      ...Object.fromEntries(names.map((name) => [name, orders])),
      '.claude/settings.json': JSON.stringify({
        permissions: { deny: ['Read(denied.xlsx)'], ask: ['Read(./asked.xlsx)'] },
      }),
    },
    script({ calls }) {
      const file_path = [path.join(outside.path, 'far.xlsx'), ...names][calls.length];
      return file_path ? call('Read', { file_path }) : 'Done.';
    },
  });
  await team.desks('trust');

  const asking = team.desks('ask', 'chief', 'Read them');
  await expect.poll(() => team.desks('gate', 'list'), { timeout: 60_000 }).toHaveLength(1);
  await team.desks('gate', 'deny', (await team.desks('gate', 'list'))[0].id);
  await asking;

  const { everything } = team.requests.at(-1)!;
  expect(everything).toContain('the user did not allow it');
  expect(everything).not.toContain('order-1');
});
