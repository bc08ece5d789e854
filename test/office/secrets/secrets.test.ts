import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { toolUseOf } from '../../../src/agents/claude/tool-use';
import { keyMask } from '../../../src/base/keys';
import { deskAtWork } from '../../../src/core/office/launcher';
import { searchHandoff } from '../../../src/features/handoff/operations';
import { listDecisions } from '../../../src/features/queue/operations/decisions';
import { maskFor } from '../../../src/features/secrets';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { keys, plainKey } from '../../support/keys';
import { ticket } from '../../support/queue';

const inFile = 'heron-4402-fig';
const files = {
  ...agent('shop', 'desk:\n  secrets: [SHOP_TOKEN, keys/shop.json]'),
  ...agent('blog', 'desk:\n  handoff: blog/HANDOFF.md'),
  'keys/shop.json': JSON.stringify({ login: { password: inFile } }),
  '.env': 'MAIL_PASSWORD=walnut-9911\n',
  '.env.example': 'MAIL_PASSWORD=\n',
};
const env = { SHOP_TOKEN: plainKey };

test('a desk starts without what only other desks list', async () => {
  await using team = await openTeam({ files, env });
  const office = await team.office();
  const specOf = (name) => office.launcher.specFor(deskAtWork(office.definition(name)));
  const [blog, shop] = [await specOf('blog'), await specOf('shop')];
  const file = path.join(team.folder, 'keys/shop.json');
  expect(blog.hidden.paths).toContain(file);
  expect(shop.hidden.paths).not.toContain(file);
  const checkEnv = async (spec) => (await office.agent.commandPolicy(spec, 'true')).env;
  expect((await checkEnv(shop)).SHOP_TOKEN).toBe(plainKey);
  expect(await checkEnv(blog)).not.toHaveProperty('SHOP_TOKEN');
  expect(await checkEnv(shop)).not.toHaveProperty('ANTHROPIC_API_KEY');
  expect(await team.desks('secrets')).toEqual([
    { name: 'SHOP_TOKEN', desks: ['shop'], isFound: true },
    { name: 'keys/shop.json', desks: ['shop'], isFound: true },
  ]);
});

test('which calls ask first', async () => {
  await using team = await openTeam({ files: { ...files, 'notes.md': 'apron' }, env });
  symlinkSync('keys/shop.json', path.join(team.folder, 'link.txt'));
  const office = await team.office();
  let titles: string[] = [];
  office.needs.on('added', ({ id, title }) => {
    titles.push(title);
    queueMicrotask(() => office.needs.answer(id, { choice: 'deny' }));
  });
  const asks = async (desk, tool, input) => {
    titles = [];
    const use = { ...toolUseOf(tool, input), id: 'x', cwd: team.folder };
    const { signal } = new AbortController();
    await office.guards.judge({ ...use, signal }, deskAtWork(office.definition(desk)));
    return titles.includes('Open a file that holds keys');
  };
  const grep = (pattern, more = {}) => ({ pattern, output_mode: 'content', ...more });
  for (const [expected, ...use] of [
    [true, 'blog', 'Read', { file_path: '.env' }],
    [true, 'blog', 'Read', { file_path: 'keys/../keys/shop.json' }],
    [true, 'blog', 'Read', { file_path: 'link.txt' }],
    [true, 'blog', 'Edit', { file_path: '.env', old_string: 'a', new_string: 'b' }],
    [true, 'blog', 'Grep', { pattern: 'x', path: '.env' }],
    [true, 'blog', 'Grep', grep('password')],
    [true, 'blog', 'Grep', grep('(?i)PASS', { path: 'keys' })],
    [true, 'blog', 'Grep', grep('MAIL', { glob: '*.md,.env*' })],
    [true, 'blog', 'Bash', { command: 'cat keys/shop.json | head' }],
    [true, 'shop', 'Read', { file_path: '.env' }],
    [false, 'shop', 'Read', { file_path: 'keys/shop.json' }],
    [false, 'blog', 'Read', { file_path: '.env.example' }],
    [false, 'blog', 'Write', { file_path: 'site/.env', content: 'A=1' }],
    [false, 'blog', 'Grep', grep('apron')],
    [false, 'blog', 'Grep', grep('password', { glob: '*.{md,txt}' })],
    [false, 'blog', 'Glob', { pattern: '**/*' }],
  ] as const) {
    expect(await asks(...use), JSON.stringify(use)).toBe(expected);
  }
});

test.each([
  ['approve', true],
  ['deny', false],
])('after "%s", the one question settles the work', async (choice, isSeen) => {
  const script = ({ calls }) =>
    calls.length < (isSeen ? 2 : 1) ? call('Read', { file_path: '.env' }) : 'Done';
  await using team = await openTeam({ files, script });
  const asking = team.desks('ask', 'blog', 'Read it');
  await expect.poll(() => team.desks('gate', 'list')).toMatchObject([{ action: '.env' }]);
  await team.desks('gate', choice, (await team.desks('gate', 'list'))[0].id);
  await asking;
  expect(team.requests.at(-1)!.everything.includes('walnut-9911')).toBe(isSeen);
});

test('searches, reports and notices hold no key', async () => {
  const leak = `mango ${keys.github} ${plainKey} ${inFile}`;
  const handoff = `# Handoff\n\n## Lessons\n\n- ${leak}\n`;
  await using team = await openTeam({ files: { ...files, 'blog/HANDOFF.md': handoff }, env });
  const office = await team.office();
  const { id } = await team.desks('queue', 'add', leak);
  await team.desks('queue', 'move', id, 'done');
  team.write({ 'queue/decisions/0001-mango.md': `---\nid: "0001"\ntitle: Fruit\n---\n${leak}\n` });
  office.needs.tell({ desk: '', title: 'It failed', action: leak });
  office.needs.notices('test').show([{ key: 'k', desk: '', title: leak }]);
  const caller = { kind: 'desk', name: 'blog' } as const;
  const results = {
    tickets: (await team.desks('queue', 'search', 'mango')).map(({ title }) => title),
    handoff: await searchHandoff.run({ query: 'mango' }, { folder: team.folder, caller }),
    decisions: await listDecisions.run({ text: 'mango' }, { folder: team.folder, caller }),
    notices: office.needs.list(),
    report: (await team.desks('report')).text.replaceAll('\\', ''),
  };
  for (const [name, result] of Object.entries(results)) {
    const text = JSON.stringify(result);
    expect(text, name).toContain(`mango ${keyMask} ${keyMask} ${keyMask}`);
    for (const key of [keys.github, plainKey, inFile]) expect(text, name).not.toContain(key);
  }
});

test('the tickets that wait for the user are listed with no key, with an office or with none', async () => {
  const leak = `mango ${keys.github} ${plainKey}`;
  const begun = 'owner: blog\nstarted: 2026-01-02 10:00';
  const waiting = {
    ...ticket('r', `${begun}\nstatus: review\noutcome: ${leak}`),
    ...ticket('b', `${begun}\nstatus: blocked\nwaiting_on: user\nblocked_reason: ${leak}`),
  };
  await using team = await openTeam({ files: { ...files, ...waiting }, env });
  const listings = async () => {
    const notices = await team.desks('gate', 'list', '--notices');
    for (const listed of [notices, (await team.desks('status')).needs]) {
      expect(listed).toHaveLength(2);
      const text = JSON.stringify(listed);
      expect(text).toContain(`mango ${keyMask} ${keyMask}`);
      for (const key of [keys.github, plainKey]) expect(text).not.toContain(key);
    }
    return notices.map(({ id }) => id).sort();
  };
  const withNoOffice = await listings();
  await team.office();
  expect(await listings()).toEqual(withNoOffice);
});

test.each([
  ['keys/a.env', `\uFEFF# Shop\r\nexport TOKEN="${plainKey}" # live\r\n`],
  ['keys/a.yml', `shop:\n  token: ${plainKey}\n`],
  ['keys/a.txt', `${plainKey}\n`],
  ['.env', `A_TOKEN=${plainKey}\n`],
  ['.claude/settings.local.json', JSON.stringify({ env: { A_TOKEN: plainKey } })],
])('a listed value is known from %s', async (file, text) => {
  const listing = agent('a', 'desk:\n  secrets: keys/*, $A_TOKEN');
  await using team = await openTeam({ files: { ...listing, [file]: text } });
  expect(maskFor(team.folder)(`is ${plainKey}.`)).toBe(`is ${keyMask}.`);
});

test('lint finds entries that protect nothing, and repeats no value', async () => {
  const listing = agent('a', `desk:\n  secrets: [GOOD, keys/gone.json, TOKEN=${plainKey}]`);
  await using team = await openTeam({ files: listing });
  const { stdout } = await team.runAlone(['--json', 'lint']);
  const found = JSON.parse(stdout).filter(({ rule }) => rule === 'secret');
  expect(found.map(({ severity }) => severity)).toEqual(['warning', 'error']);
  expect(stdout).not.toContain(plainKey);
});
