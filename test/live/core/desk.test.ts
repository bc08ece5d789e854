import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { builtInTools } from '../../../src/agents/claude/tools';
import { markOf } from '../../../src/base/process';
import { interruptDesk } from '../../../src/core/desk/operations';
import { agent } from '../../support/folder';
import { call, latch, openTeam, subscription, usageLimit } from '../../support/office';

const sleepy = { 'state/preferences.json': '{"sleepAfterSeconds": 0.1}' };
const builtIn = (tools: string[]) => tools.filter((tool) => builtInTools.has(tool)).sort();

test('one name has one process, however many clients race to start it, and starting calls no model', async () => {
  await using team = await openTeam({ files: agent('a') });

  const started = await Promise.all(Array.from({ length: 5 }, () => team.desks('start', 'a')));

  expect(new Set(started.map(({ process }) => process.pid)).size).toBe(1);
  expect(started[0]).toMatchObject({ state: 'idle', process: { credential: 'api-key' } });
  expect(team.requests).toEqual([]);

  const office = team.officePid();
  await team.desks('down');
  expect([markOf(started[0].process.pid), markOf(office)]).toEqual([undefined, undefined]);
});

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
    'Report failure as failure',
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

test('a desk sleeps when idle, resumes its conversation, and forgets it on a fresh start', async () => {
  await using team = await openTeam({ files: agent('a'), homeFiles: sleepy });
  const remembers = async () => {
    await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asleep' });
    await team.desks('ask', 'a', 'well?');
    return team.requests.at(-1)!.everything.includes('walrus');
  };

  await team.desks('ask', 'a', 'remember the walrus');
  expect(await remembers()).toBe(true);
  await team.desks('fresh', 'a');
  expect(await remembers()).toBe(false);
});

test('a desk whose transcript was deleted begins a new conversation', async () => {
  await using team = await openTeam({ files: agent('a') });
  await team.desks('ask', 'a', 'first');
  await team.desks('down');
  rmSync(path.join(team.home, '.claude/projects'), { recursive: true });

  expect((await team.desks('ask', 'a', 'second')).answer).toContain('second');
});

test('an edited definition is in force from the next message on', async () => {
  await using team = await openTeam({ files: agent('a', '', 'Old orders.') });
  await team.desks('ask', 'a', 'first');

  team.write(agent('a', '', 'New orders.'));
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'asleep' });
  await team.desks('ask', 'a', 'second');

  expect(team.requests.at(-1)!.system).toContain('New orders.');
  expect(team.requests.at(-1)!.everything).toContain('first');
});

test('a permission prompt waits for the user, who alone can answer it', async () => {
  await using team = await openTeam({ files: agent('a') });
  const waiting = async () => {
    await expect.poll(() => team.desks('gate', 'list')).toHaveLength(1);
    return (await team.desks('gate', 'list'))[0];
  };

  const denied = team.desks('ask', 'a', 'run: touch made.txt');
  const first = await waiting();
  expect(first).toMatchObject({ desk: 'a', tool: 'Bash', input: { command: 'touch made.txt' } });
  expect(await team.statusOf('a')).toMatchObject({ state: 'needs-you' });
  expect(await team.run(['gate', 'approve', first.id], { env: { DESKS_DESK: 'a' } })).toMatchObject(
    { code: 1 },
  );
  await team.desks('gate', 'deny', first.id, 'not today');
  expect((await denied).answer).toContain('not today');
  expect(team.has('made.txt')).toBe(false);

  const allowed = team.desks('ask', 'a', 'run: touch made.txt');
  await team.desks('gate', 'approve', (await waiting()).id);
  await allowed;
  expect(team.has('made.txt')).toBe(true);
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
        permissions: { allow: ['Bash'] },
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

test('work resumes by itself when a usage limit ends', async () => {
  let limit: ReturnType<typeof usageLimit> | undefined;
  await using team = await openTeam({
    files: agent('a'),
    env: subscription,
    script: () => (Date.now() < (limit ??= usageLimit(4)).until ? limit.reply : 'At last.'),
  });

  expect((await team.desks('ask', 'a', 'hello')).answer).toBe('At last.');
});
