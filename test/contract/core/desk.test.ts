import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { builtInTools } from '../../../src/agents/claude/tools';
import { interruptDesk } from '../../../src/core/desk/operations';
import { ask, send } from '../../../src/core/exchange/operations';
import type { Reply } from '../../../src/agents/claude/scripted/model';
import { agent } from '../../support/folder';
import { inBackground, overloaded } from '../../support/habits';
import { call, latch, openTeam, subscription, usageLimit } from '../../support/office';

const mayRun = { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}' };
const builtIn = (tools: string[]) => tools.filter((tool) => builtInTools.has(tool)).sort();

test('a desk is told its name, its peers and the rules, and runs with its model', async () => {
  await using team = await openTeam({
    files: {
      ...agent('영업', 'model: Haiku\nskills: [pricing]\nmemory: project', 'Sell well.'),
      ...agent('b'),
      '.claude/skills/pricing/SKILL.md': 'Never discount.',
      '.claude/agent-memory/영업/MEMORY.md': 'Likes tea.',
    },
  });

  await team.desks('ask', '영업', 'hello');

  const [{ system, model, desk }] = team.requests;
  expect(desk).toBe('영업');
  expect(model).toContain('haiku');
  for (const part of [
    'Sell well.',
    '- b: The b desk',
    'report failure as failure',
    'Never discount.',
    'Likes tea.',
  ]) {
    expect(system).toContain(part);
  }
});

test("a desk keeps exactly its definition's tools, and its subagents get no more", async () => {
  await using team = await openTeam({
    files: { ...agent('a', 'tools: Read, Task'), ...agent('none', 'tools: []'), ...agent('all') },
    script: ({ desk, calls, prompt }) =>
      desk === 'a' && calls.length === 0 && prompt.startsWith('go')
        ? call('Agent', { description: 'Look', prompt: 'look', subagent_type: 'general-purpose' })
        : 'Done.',
  });

  for (const name of ['a', 'none', 'all']) await team.desks('ask', name, 'go');

  const toolsOf = (name?: string) => team.requests.find(({ desk }) => desk === name)!.tools;
  expect(builtIn(toolsOf('a'))).toEqual(['Agent', 'Read']);
  expect(['Agent', 'Read']).toEqual(expect.arrayContaining(builtIn(toolsOf(undefined))));
  expect(builtIn(toolsOf('none'))).toEqual([]);
  expect(toolsOf('none')).toEqual(expect.arrayContaining(['mcp__desks__ask', 'mcp__desks__reply']));
  expect(toolsOf('all')).toContain('Bash');
  expect(toolsOf('all')).not.toContain('SendMessage');
});

test('a desk whose transcript was deleted begins a new conversation', async () => {
  await using team = await openTeam({ files: agent('a') });
  await team.desks('ask', 'a', 'first');
  await team.desks('down');
  rmSync(path.join(team.home, '.claude/projects'), { recursive: true });

  expect((await team.desks('ask', 'a', 'second')).answer).toContain('second');
});

test("a desk's question to the user gets the user's answer", async () => {
  const options = ['Red', 'Blue'].map((label) => ({ label, description: label }));
  const questions = [{ question: 'Which colour?', header: 'Colour', options, multiSelect: false }];
  await using team = await openTeam({
    files: agent('a'),
    script: ({ calls }) =>
      calls.length === 0 ? call('AskUserQuestion', { questions }) : undefined,
  });

  const asked = team.desks('ask', 'a', 'paint it');
  await expect.poll(() => team.desks('gate', 'list')).toHaveLength(1);
  const [{ id }] = await team.desks('gate', 'list');
  expect(await team.run(['gate', 'approve', id])).toMatchObject({ code: 2 });
  await team.desks('gate', 'approve', id, '--answer', 'Blue');

  expect((await asked).answer).toContain('Blue');
});

test("a repository's hooks, allow rules and permission mode apply only once it is trusted", async () => {
  const hooks = (file: string) => ({
    UserPromptSubmit: [{ hooks: [{ type: 'command', command: `touch ${file}` }] }],
  });
  await using team = await openTeam({
    trust: false,
    files: {
      ...agent(
        'a',
        `permissionMode: acceptEdits\nhooks: ${JSON.stringify(hooks('by-definition'))}`,
      ),
      '.claude/settings.json': JSON.stringify({
        hooks: hooks('by-settings'),
        permissions: { allow: ['Bash(touch:*)'] },
      }),
    },
  });

  await team.desks('send', 'a', 'run: touch made.txt');
  await expect.poll(() => team.desks('gate', 'list')).toHaveLength(1);
  await team.desks('stop', 'a');
  expect(['by-settings', 'by-definition', 'made.txt'].filter(team.has)).toEqual([]);
  expect(await team.desks('gate', 'list')).toEqual([]);

  await team.desks('trust');
  await team.desks('ask', 'a', 'run: touch made.txt');
  expect(['by-settings', 'by-definition', 'made.txt'].filter(team.has)).toHaveLength(3);
});

test('an interrupt ends the turn and keeps the process', async () => {
  const never = latch();
  await using team = await openTeam({
    files: agent('a'),
    script: async ({ prompt }) => (prompt.includes('next') ? 'ready' : never.opened.then(() => '')),
  });
  const asked = team.run(['ask', 'a', 'think hard']);
  await expect.poll(() => team.requests).toHaveLength(1);
  const { process } = await team.statusOf('a');

  await (await team.connect()).call(interruptDesk, { desk: 'a' });

  expect(await asked).toMatchObject({ code: 1, stderr: expect.stringContaining('Interrupted') });
  expect((await team.desks('ask', 'a', 'next')).answer).toBe('ready');
  expect(await team.statusOf('a')).toMatchObject({ process: { pid: process.pid } });
});

test('a refused key shows as not signed in within seconds', async () => {
  await using team = await openTeam({
    files: agent('a'),
    script: () => ({ status: 401, message: 'bad key' }),
  });

  expect(await team.run(['ask', 'a', 'hello'])).toMatchObject({ code: 1, stdout: '' });
  expect(await team.statusOf('a')).toMatchObject({ state: 'not-signed-in' });
});

test('a usage limit in mid-question is reported with its end, never as an answer', async () => {
  const { until, reply } = usageLimit(3600);
  await using team = await openTeam({ files: agent('a'), env: subscription, script: () => reply });

  const asked = await team.run(['ask', 'a', 'hello']);

  expect(asked).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('Rate-limited until'),
  });
  expect(await team.statusOf('a')).toMatchObject({ state: 'rate-limited', until });
  expect(await team.desks('exchanges')).toMatchObject([{ state: 'delivered', answer: null }]);
});

test.each(['asleep', 'awake'])(
  'an interrupt right behind a message to a desk that is %s keeps it from running',
  async (state) => {
    await using team = await openTeam({
      files: agent('a'),
      homeFiles: mayRun,
      script: ({ prompt, calls }) =>
        prompt.includes('hello') && calls.length === 0 ? 'Hello.' : undefined,
    });
    await team.desks(...(state === 'awake' ? ['start', 'a'] : ['up']));
    const office = await team.connect();

    await Promise.all([
      office.call(send, { to: 'a', text: 'run: touch made.txt' }),
      office.call(interruptDesk, { desk: 'a' }),
    ]);

    expect((await team.desks('ask', 'a', 'hello', '--timeout', '20')).answer).toBe('Hello.');
    expect(team.has('made.txt')).toBe(false);
  },
);

test('background tasks that an interrupt ends do not become the next answer', async () => {
  await using team = await openTeam({
    files: agent('a'),
    homeFiles: mayRun,
    script: ({ prompt, calls }) => {
      if (prompt.includes('hello')) return 'Hello.';
      if (!prompt.startsWith('begin')) return 'A task has ended.';
      return calls.length < 3 ? inBackground('tail -f .keep') : 'Begun.';
    },
  });
  await team.desks('send', 'a', 'begin');
  await expect.poll(() => team.requests).toHaveLength(4);
  await expect.poll(() => team.statusOf('a')).toMatchObject({ detail: 'tail -f .keep' });
  const office = await team.connect();

  const [, next] = await Promise.all([
    office.call(interruptDesk, { desk: 'a' }),
    office.call(ask, { to: 'a', question: 'hello', timeoutSeconds: 20 }),
  ]);

  expect(next).toMatchObject({ answer: 'Hello.' });
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'idle' });
  expect(await team.desks('exchanges')).toMatchObject([{ state: 'failed' }, { state: 'returned' }]);
});

test('a desk tries again by itself after Claude Code has given up on an overloaded model', async () => {
  await using team = await openTeam({
    files: agent('a'),
    env: { CLAUDE_CODE_MAX_RETRIES: '1' },
    script: ({ prompt }) => (prompt.includes('Carry on.') ? 'At last.' : overloaded),
  });

  expect((await team.desks('ask', 'a', 'hello')).answer).toBe('At last.');
});

test('a limit that is lifted early does not linger in the process that met it', async () => {
  let limit: Reply | undefined = usageLimit(5 * 86_400).reply;
  await using team = await openTeam({ files: agent('a'), env: subscription, script: () => limit });
  await team.run(['ask', 'a', 'hello']);
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'rate-limited', queued: 1 });

  limit = undefined;

  expect((await team.desks('ask', 'a', 'and now?')).answer).toContain('and now?');
});

test('a model that is changed in settings.json takes over the work that a limit holds', async () => {
  const { reply } = usageLimit(5 * 86_400);
  await using team = await openTeam({
    files: agent('a'),
    env: subscription,
    script: ({ model, calls }) =>
      model.includes('haiku')
        ? 'Cheaply.'
        : calls.length === 0
          ? call('Glob', { pattern: '*' })
          : reply,
  });
  await team.run(['ask', 'a', 'hello']);
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'rate-limited', queued: 1 });

  team.write({ '.claude/settings.json': '{"model": "haiku"}' });

  await expect.poll(() => team.desks('exchanges')).toMatchObject([{ answer: 'Cheaply.' }]);
});
