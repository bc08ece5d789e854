import { expect, test } from 'vitest';
import { readHistory } from '../../../src/core/desk/history';
import { deskFolder } from '../../../src/core/desk/conversations';
import { stateFolder } from '../../../src/base/state';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { finish, statusOf, ticket, ticketOf } from '../../support/queue';

const routine = Array.from({ length: 60 }, (_, n) => {
  const supplier = ['Acme', 'Borel', 'Cinder'][n % 3];
  return `## 2026-0${1 + (n % 9)}-${10 + (n % 18)}\n\n- Got a quote from ${supplier} for ${n + 2} aprons\n`;
});
const files = {
  ...agent('sourcing'),
  ...agent('content'),
  'desks/sourcing/HANDOFF.md': '# Handoff\n',
  'desks/sourcing/HANDOFF.archive.2026-10-01.md': [
    ...routine,
    '## 2026-03-14\n\n- Acme is blacklisted: forged certificates\n',
    '## 2026년 4월 2일\n\n- 한빛상사는 선입금만 받는다\n',
    '## 2026年5月7日\n\n- 山田製作所への発注は社長の承認が必要\n',
  ].join('\n'),
};

test('a ticket brings the dated passages that bear on it, and the conversation shows them', async () => {
  await using team = await openTeam({
    files: { ...files, ...ticket('t1', 'status: open\nowner: sourcing', 'Get a quote from Acme') },
    script: (request) => (request.calls.length === 0 && ticketOf(request) ? finish('t1') : 'Done.'),
  });
  await team.desks('up');
  await expect.poll(() => statusOf(team, 't1')).toBe('done');

  expect(team.requests[0]!.prompt).toContain(
    '- 2026-03-14: "Acme is blacklisted: forged certificates"',
  );
  expect(team.requests[0]!.prompt).not.toContain('한빛상사');
  const [entry] = readHistory(deskFolder(stateFolder(team.folder), 'sourcing'));
  expect(entry).toMatchObject({
    recalled: expect.arrayContaining([
      {
        day: '2026-03-14',
        text: 'Acme is blacklisted: forged certificates',
        file: 'desks/sourcing/HANDOFF.archive.2026-10-01.md',
      },
    ]),
  });
});

test("a question recalls in any language, once, and never from another desk's archive", async () => {
  await using team = await openTeam({ files, script: () => 'Noted.' });
  const noteOf = async (desk: string, question: string) => {
    await team.desks('ask', desk, question);
    return team.requests.findLast((request) => request.prompt.includes(question))!.prompt;
  };

  expect(await noteOf('sourcing', '한빛상사에 원단 주문해줘')).toContain(
    '2026-04-02: "한빛상사는 선입금만',
  );
  expect(await noteOf('sourcing', '한빛상사에 전화해줘')).not.toContain('선입금');
  expect(await noteOf('sourcing', '山田製作所に見積もりを頼んで')).toContain('社長の承認');
  expect(await noteOf('sourcing', 'What is the weather like?')).not.toContain('From the past');
  expect(await noteOf('content', 'Write about Acme')).not.toContain('blacklisted');
});

test('outcomes and decisions are recalled with their keys masked, and one search reads them all', async () => {
  const key = `sk-ant-api03-${'a1B2'.repeat(23)}bAA`;
  await using team = await openTeam({
    files: {
      ...files,
      ...ticket('t2', `status: done\noutcome: Dunmore billed us twice ${key}`),
    },
    script: ({ prompt, calls }) =>
      calls[0]?.text ?? call('mcp__desks__search', JSON.parse(/\{.*\}/.exec(prompt)![0])),
  });
  const { id } = await team.desks('decide', 'No more wool from Dunmore', '--why', 'It pills.');
  const recalled = async () =>
    JSON.stringify(await team.desks('recall', 'content', 'Call Dunmore'));
  await expect.poll(recalled).toMatch(/It pills/);
  expect(await recalled()).toMatch(/billed us twice/);
  expect(await recalled()).not.toContain(key);

  const search = async (input: object) =>
    (await team.desks('ask', 'sourcing', JSON.stringify(input))).answer as string;
  expect(await search({ text: 'Dunmore' })).toMatch(/No more wool.*t2 \[done/s);
  expect(await search({ text: 'forged', in: 'memory' })).toContain('Acme is blacklisted');
  expect(await search({ id })).toContain('It pills.');
  const read = await search({ id: 't2' });
  expect(read).toContain('billed us twice');
  expect(read).not.toContain(key);
  expect(await search({ id: 'nope' })).toContain('No one ticket, decision or passage');
});
