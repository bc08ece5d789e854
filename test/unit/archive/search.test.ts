import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptOf, fold, parseQuery } from '../../../src/features/archive/query';
import { spanOf } from '../../../src/base/when';
import type { Exchange } from '../../../src/core/exchange/exchange';
import { lateAnswer, questionNote } from '../../../src/core/exchange/notes';
import { configureArchive, purgeArchive, readHit } from '../../../src/features/archive/operations';
import { perform } from '../../../src/core/operation';
import { shop } from './setting';

const chief = { kind: 'desk', name: 'chief' } as const;

test.each([
  ['입금 전에는 발송 금지입니다', '발송 금지'],
  ['입금 전에는 발송 금지'.normalize('NFD'), '입금'],
  ['입금 전에는 발송 금지', '발송'.normalize('NFD')],
  ['見積もりの返事を待っています', '返事'],
  ['ｻﾝﾌﾟﾙは１２０円', 'サンプル　120'],
  ['Never use Vendor A', 'VENDOR never'],
  ['Don’t ship\r\n  "today"', '"don\'t ship"'],
  ['C:\\orders\\a.csv costs $5 (net)', 'orders\\a.csv (net)'],
  ['ÉTÉ ΟΔΟΣ', 'été οδοσ'],
])('%j is found by %j, in its exact words', async (said, typed) => {
  using here = shop();
  const { file, say } = here.session();
  say('user', said);
  say('user', 'something else');
  await here.archive.keep();
  fs.rmSync(file);
  expect(await here.found(typed)).toEqual([said]);
});

test('the phrase comes before scattered words, talk before tools, and new before old', async () => {
  using here = shop();
  const { say } = here.session();
  say('user', 'red box old');
  say('assistant', [{ type: 'text', text: 'red box new' }]);
  say('user', [{ type: 'tool_result', tool_use_id: 't', content: 'red box listed' }]);
  say('user', 'box, red');
  say('assistant', [{ type: 'tool_use', name: 'mcp__desks__search', input: { text: 'red box' } }]);
  expect(await here.found('red box')).toEqual([
    'red box new',
    'red box old',
    'red box listed',
    'box, red',
  ]);
  expect(await here.found('"red box"')).toHaveLength(3);
  expect(await here.found('red box', { limit: 1 })).toEqual(['red box new']);
});

test("a tool's JSON reads as plain lines, with its exact words and figures", async () => {
  using here = shop();
  const { say } = here.session();
  const order = '{"id":12345678901234567890,"note":"\\uacac\\uc801 \\"A\\"\\nsent","gone":null}';
  const content = `{"orders":[${order}],"price":4.20,"paid":false}`;
  say('user', [{ type: 'tool_result', tool_use_id: 't', content }]);
  say('user', [{ type: 'tool_result', tool_use_id: 't', content: '[draft] {견적} 1' }]);
  say('assistant', [{ type: 'tool_use', name: 'mcp__notion__find', input: { query: '견적' } }]);
  say('user', '{"typed":"견적"}');
  expect(await here.found('견적')).toEqual([
    '{"typed":"견적"}',
    'notion: find\n견적',
    '[draft] {견적} 1',
    'orders:\nid: 12345678901234567890\nnote: 견적 "A"\nsent\nprice: 4.20\npaid: false',
  ]);
});

test('a matter that the office put to a desk as JSON reads as plain lines', async () => {
  using here = shop();
  const blocks = ['{\n  "desk": "chief",\n  "action": "git push"\n}', '[Desks] Review this.'];
  here.deskSession('chief').say(
    'user',
    blocks.map((text) => ({ type: 'text', text })),
  );
  expect(await here.found('push')).toEqual(['desk: chief\naction: git push']);
});

const reminder = '<system-reminder>Mind the boxes.</system-reminder>';
test.each([
  [`${reminder}\nCount the boxes\n\n${reminder}\n${reminder}`, 'user', 'Count the boxes'],
  ['<ide_opened_file>boxes.md is open</ide_opened_file>Any boxes?', 'user', 'Any boxes?'],
  ['Count boxes\n\n[Desks] Below is your own memory.\n\n- Old boxes', 'user', 'Count boxes'],
  [
    '[Desks] Your memory from earlier work\n\n- Boxes\n\n# Your task\n\nNo boxes',
    'user',
    'No boxes',
  ],
  [
    '<command-name>/count</command-name>\n<command-args>boxes</command-args>',
    'user',
    '/count boxes',
  ],
  [`Why is ${reminder} in my boxes?`, 'user', `Why is ${reminder} in my boxes?`],
  [
    '<task-notification><task-id>a1</task-id><summary>Done</summary><result>9 boxes</result></task-notification>',
    'other',
    'Done\n9 boxes',
  ],
])('of %j, a hit shows what was said', async (text, role, excerpt) => {
  using here = shop();
  here.session().say('user', text);
  expect(await here.search('boxes')).toMatchObject([{ role, excerpt }]);
});

const asked = {
  id: 'q1',
  question: 'Why?',
  awaited: true,
  to: 'a "b".',
  answer: 'So.',
} as Exchange;
test.each([
  ['기획. 팀', questionNote({ ...asked, from: '기획. 팀', fromDesk: true }, 1)],
  ['user', questionNote({ ...asked, from: 'user', awaited: false }, undefined)],
  ['session', questionNote({ ...asked, from: 'session' }, undefined)],
  ['office', questionNote({ ...asked, from: 'office' }, undefined)],
  ['a "b".', lateAnswer(asked).note],
  ['office', lateAnswer({ ...asked, answer: null }).note],
])('a message from %s names its sender in place of the note for the model', async (from, note) => {
  using here = shop();
  const blocks = ['Any boxes?', note].map((text) => ({ type: 'text', text }));
  here.deskSession('chief').say('user', blocks);
  const [hit] = await here.search('boxes');
  expect(hit).toMatchObject({ from, excerpt: 'Any boxes?' });
  const context = await perform(readHit, { id: hit!.id }, here.call);
  expect(JSON.stringify(context)).not.toContain('[Desks]');
});

test("a desk's answer is found as its reply, although it went through a tool", async () => {
  using here = shop();
  const input = { id: 'q1', answer: 'It costs $4.' };
  here
    .deskSession('chief')
    .say('assistant', [{ type: 'tool_use', name: 'mcp__desks__reply', input }]);
  expect(await here.found('costs', { role: 'assistant' })).toEqual(['It costs $4.']);
});

test('search agrees with reading every passage', async () => {
  const words = fc.array(fc.constantFrom('가', '나', '0', '17', 'A', 'b'), {
    minLength: 1,
    maxLength: 4,
  });
  const sentence = words.map((each) => each.join(' '));
  const sessions = fc.array(fc.array(sentence, { minLength: 1 }), { maxLength: 4 });
  const property = fc.asyncProperty(sessions, words, fc.nat(8), async (sessions, [word], limit) => {
    using here = shop();
    const said: string[] = [];
    for (const texts of sessions) {
      const { say } = here.session();
      for (const text of texts)
        say('user', text, { timestamp: new Date(said.push(text)).toISOString() });
    }
    const expected = said.filter((text) => text.includes(word!)).reverse();
    expect(await here.found(word!, { limit: limit + 1 })).toEqual(expected.slice(0, limit + 1));
  });
  await fc.assert(property, { numRuns: 30 });
});

test('an excerpt is a piece of the original that holds the match', () => {
  const filler = fc.string({
    unit: fc.constantFrom('ﬃ', '㍿', ' \n ', '😀', '한'.normalize('NFD'), 'İ'),
    maxLength: 300,
    size: 'max',
  });
  fc.assert(
    fc.property(filler, filler, (before, after) => {
      const text = `${before} NEEDLE ${after}`;
      const excerpt = excerptOf(text, parseQuery('needle')).replaceAll('…', '');
      expect(text).toContain(excerpt);
      expect(fold(excerpt)).toContain('needle');
      expect(() => encodeURIComponent(excerpt)).not.toThrow();
    }),
  );
});

test("a sentence is one hit, though Claude Code's bookkeeping and a fork repeat it", async () => {
  using here = shop();
  const { file, say } = here.session();
  say('user', 'only once');
  const repeats = [
    { type: 'queue-operation', content: 'only once' },
    { type: 'last-prompt', lastPrompt: 'only once' },
    { type: 'call-started', name: 'Bash', input: { command: 'only once' } },
    { type: 'api-request-blob', message: { role: 'user', content: 'only once' } },
    { type: 'attachment', attachment: { type: 'queued_command', prompt: 'typed meanwhile' } },
  ];
  fs.appendFileSync(file, repeats.map((record) => `${JSON.stringify(record)}\n`).join(''));
  fs.copyFileSync(file, here.session().file);
  expect(await here.search('only once')).toMatchObject([{ role: 'user' }]);
  expect(await here.search('meanwhile')).toMatchObject([{ role: 'user' }]);
});

test('hits are narrowed by who and when', async () => {
  using here = shop();
  const on = (day: number) => ({ timestamp: new Date(2026, 2, day, 23, 30).toISOString() });
  here.deskSession('chief').say('assistant', 'price 1', on(1));
  here.deskSession('retired').say('user', 'price 2', on(2));
  here.session().say('user', 'price 3', on(3));
  expect(await here.found('price', { who: 'chief' })).toEqual(['price 1']);
  expect(await here.found('price', { who: 'retired' })).toEqual(['price 2']);
  expect(await here.found('price', { who: 'session' })).toEqual(['price 3']);
  expect(await here.found('price', { who: 'team-lead' })).toEqual([]);
  expect(await here.found('price', { role: 'assistant' })).toEqual(['price 1']);
  expect(await here.found('price', { since: '2026-03-02', until: '2026년 3월 2일' })).toEqual([
    'price 2',
  ]);
  await expect(here.search('price', { who: 'team_lead' })).rejects.toThrow('"team-lead"');
});

test("a desk sees only desks' conversations until the user allows more", async () => {
  using here = shop();
  here.deskSession('team-lead').say('user', 'price of desks');
  const own = here.session();
  fs.writeFileSync(own.file, '{"type":"agent-name","agentName":"chief"}\n');
  own.say('user', 'price private');
  const [hidden] = await here.search('private');
  const asDesk = { folder: here.folder, caller: chief };

  expect(await here.found('price', {}, chief)).toEqual(['price of desks']);
  await expect(perform(readHit, { id: hidden!.id }, asDesk)).rejects.toThrow('no passage');
  await expect(here.search('price', { who: 'session' }, chief)).rejects.toThrow("only desks'");
  await expect(perform(configureArchive, { desksSeeSessions: true }, asDesk)).rejects.toThrow(
    'Only the user',
  );
  await expect(perform(purgeArchive, {}, asDesk)).rejects.toThrow('Only the user');

  await perform(configureArchive, { desksSeeSessions: true }, here.call);
  expect(await here.found('price', {}, chief)).toHaveLength(2);
  await expect(here.search('price', { everywhere: true }, chief)).rejects.toThrow('Only the user');
});

test('a hit opens whole, between its neighbours', async () => {
  using here = shop();
  const { say } = here.session();
  const long = `needle ${'가'.repeat(200_000)}`;
  for (const text of ['first', 'second', long, 'y'.repeat(5000)]) say('user', text);
  const [hit] = await here.search('needle');
  expect(await perform(readHit, { id: hit!.id, around: 1 }, here.call)).toMatchObject({
    passages: [{ text: 'second' }, { text: long, isCut: false }, { isCut: true }],
    hasEarlier: true,
    hasLater: false,
  });
});

test.each([
  [' "" ', {}, 'some words'],
  ['x'.repeat(2001), {}, 'text'],
  ['x', { limit: 1001 }, 'limit'],
  ['x', { since: '01/02/2027' }, '"01/02/2027" is not a time'],
  ['x', { since: '2027-02-30' }, 'not a time'],
  ['x', { since: '2027-02-30 10:00' }, 'not a time'],
  ['x', { since: '2027-02-02', until: '2027-02-01' }, 'later than'],
])('bad input is refused with its cause (%#)', async (text, options, cause) => {
  using here = shop();
  await expect(here.search(text, options)).rejects.toThrow(cause);
});

test.each([
  '2027-01-09',
  '2027/1/9',
  '2027. 1. 9.',
  '２０２７年１月９日',
  'Yesterday',
  '어제',
  '36h',
  '2027-01-09 00:00',
])('%s starts at midnight on 9 January', (given) => {
  expect(spanOf(given, new Date(2027, 0, 10, 12)).start).toBe(new Date(2027, 0, 9).getTime());
});
