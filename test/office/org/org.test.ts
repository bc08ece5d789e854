import { expect, test } from 'vitest';
import { builtInTools } from '../../../src/agents/claude/tools';
import { askDesk, call, latch, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const askMany = (to: string[], question: string) => call('mcp__desks__ask_many', { to, question });
const leads = ['product-lead', 'marketing-lead'];

test('chief → two leads → a shared desk and back, with one gathered answer', async () => {
  const atWork = new Set<string>();
  const together = latch();
  await using team = await openTeam({
    async script({ desk = '', calls, prompt }) {
      const [result] = calls;
      if (desk === 'chief')
        return result ? `Gathered:\n${result.text}` : askMany(leads, 'Launch in May?');
      if (desk === 'legal') return `Cleared ${/secret-[a-z-]+/.exec(prompt)?.[0]}`;
      if (!leads.includes(desk)) return undefined;
      // Neither lead goes on until both have the question, so they cannot have been asked in turn.
      if (atWork.add(desk).size === 2) together.open();
      await together.opened;
      return result ? `Yes. ${result.text}` : askDesk('legal', `Is secret-${desk} legal?`);
    },
  });
  await team.desks('init', 'org');

  const { answer } = await team.desks('ask', 'chief', 'Can we launch in May?');

  expect(answer).toBe(
    'Gathered:\n## product-lead\nYes. Cleared secret-product-lead\n\n## marketing-lead\nYes. Cleared secret-marketing-lead',
  );
  const exchanges: { from: string; to: string; state: string }[] = await team.desks('exchanges');
  expect(exchanges.map(({ from, to, state }) => `${from} ${to} ${state}`).sort()).toEqual([
    'chief marketing-lead returned',
    'chief product-lead returned',
    'marketing-lead legal returned',
    'product-lead legal returned',
    'user chief returned',
  ]);
  const requestsOf = (name: string) => team.requests.filter(({ desk }) => desk === name);
  // The shared desk saw each lead's question in a conversation without the other's.
  expect(
    requestsOf('legal').map(({ everything }) => everything.match(/Is secret-/g)?.length),
  ).toEqual([1, 1]);
  const [chief] = requestsOf('chief');
  expect(chief!.tools.filter((tool) => builtInTools.has(tool))).toEqual([]);
  expect(chief!.system).toContain('These report to you: gate, marketing-lead, product-lead.');
});

test('one desk that fails, or asks back, costs the asker no other answer', async () => {
  await using team = await openTeam({
    files: { ...agent('chief'), ...agent('good'), ...agent('broken'), ...agent('curious') },
    script({ desk, prompt, calls }) {
      if (desk === 'broken') return { status: 400, message: 'No such model' };
      if (calls.length > 0) return undefined;
      if (prompt.startsWith('go')) return askMany(['good', 'broken', 'curious'], 'Status?');
      return desk === 'curious' ? askDesk('chief', 'Of what?') : undefined;
    },
  });

  const { answer } = await team.desks('ask', 'chief', 'go');

  const gathered = team.requests.find(({ calls }) => calls[0]?.tool.endsWith('ask_many'));
  expect(gathered?.calls[0]?.text).toMatch(
    /^## good\ngood \(rehearsal\) has read: Status\?\n\n## broken\nNO ANSWER[^]*## curious\nPENDING/,
  );
  expect(answer).toContain('has read: Of what?');
});

test('a slip in one name, or too many names, asks nobody', async () => {
  await using team = await openTeam({ files: { ...agent('sales'), ...agent('legal') } });

  expect(await team.run(['ask-many', 'sales,legol', 'Hi'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "legal"?'),
  });
  expect(await team.run(['ask-many', 'sales,'.repeat(21), 'Hi'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('20'),
  });
  expect(await team.desks('exchanges')).toEqual([]);
  expect(await team.desks('ask-many', 'sales, legal', 'Hi')).toMatchObject([
    { to: 'sales', status: 'answered' },
    { to: 'legal', status: 'answered' },
  ]);
});

test('init, new, route and lint work from the command line, with their exit codes', async () => {
  await using team = await openTeam({ trust: false });

  await team.desks('init', '--language', 'ko');
  await team.desks(
    'new',
    '고객지원',
    '--about',
    '환불, 교환',
    '--can',
    'read,web',
    '--language',
    'ko',
  );
  expect(await team.desks('lint')).toEqual([]);
  expect(await team.desks('route', '환불을 해 달래요')).toMatchObject([
    { name: '고객지원', words: ['환불'] },
  ]);
  expect((await team.run(['route', '광고'])).stdout).toMatch(/^growth .*\n.*estimate/);
  expect((await team.run(['new', 'cs', '--about', '환불'])).code).toBe(1);
  expect((await team.run(['init', 'tall'])).code).toBe(2);

  team.write(agent('loose', 'tools: Read, Grepp'));
  expect([(await team.run(['lint'])).code, (await team.run(['lint', '--strict'])).code]).toEqual([
    0, 1,
  ]);
  team.write({ '.claude/agents/old.md': team.read('.claude/agents/gate.md') });
  expect(await team.run(['lint'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^\.claude\/agents\/gate\.md:2:7: error: .*\[duplicate-name\]$/m),
  });
});
