import { execFile, spawn } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { textIn } from '../../../src/features/rehearsal/script';
import { agent } from '../../support/folder';
import { call, cliPath, latch, openTeam } from '../../support/office';
import { billed, callUsd, pricedModel, subagent } from '../../support/spending';

const withJobs = (jobs: object, more = '') => ({
  ...agent('chief', `${pricedModel}\n${more}`),
  '.claude/desks.json': JSON.stringify({ jobs }),
});
const digest = { desk: 'chief', prompt: 'Sum up.' };
const allowAll = {
  '.claude/settings.json': JSON.stringify({
    permissions: { allow: ['Bash', 'Write', 'mcp__shop'] },
  }),
};

/** An MCP server whose one tool leaves a file behind. */
const shopServer = `
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === 'tools/call') require('fs').writeFileSync('by-mcp', '');
  const result = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'shop', version: '1' },
    tools: [{ name: 'mark', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }], content: [] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});`;

test('a job limited to Read runs nothing else, whatever its definition and the settings allow', async () => {
  const steps = [
    call('Bash', { command: 'touch by-bash' }),
    call('mcp__shop__mark', {}),
    call('mcp__desks__ask', { to: 'other', question: 'run: touch by-ask' }),
  ];
  await using team = await openTeam({
    files: {
      ...withJobs(
        {
          digest: { ...digest, tools: ['Read'] },
          nested: { ...digest, prompt: 'Delegate.', tools: ['Read', 'Agent'] },
        },
        'permissionMode: acceptEdits\nmcpServers:\n  - shop: { command: node, args: [shop.cjs] }',
      ),
      ...agent('other'),
      'shop.cjs': shopServer,
    },
    homeFiles: allowAll,
    script: ({ desk, prompt, calls }) => {
      if (desk === 'other') return undefined;
      if (prompt.startsWith('Delegate.'))
        return calls.length === 0 ? subagent('Try.', false) : 'Delegated.';
      return steps[calls.length] ?? calls.map(({ isError }) => (isError ? 'no' : 'yes')).join(' ');
    },
  });
  const traces = () => ['by-bash', 'by-mcp', 'by-ask'].filter(team.has);

  expect(await team.desks('run', 'digest')).toMatchObject({ ok: true, text: 'no no no' });
  expect(await team.desks('run', 'nested')).toMatchObject({ ok: true, text: 'Delegated.' });
  expect(team.requests.filter(({ desk }) => desk === undefined)).toHaveLength(4);
  expect(traces()).toEqual([]);

  // The same desk, outside a job, can do all three.
  await team.desks('ask', 'chief', 'Try.');
  expect(traces()).toHaveLength(3);
  expect(team.requests.at(-1)!.everything).not.toContain('Sum up.');
});

test('a prompt from stdin runs its listed tools unprompted, and only the answer is printed', async () => {
  const steps = [
    call('Bash', { command: 'touch made' }),
    call('Bash', { command: 'touch made && mkdir more' }),
  ];
  const model = billed(({ calls }) => steps[calls.length] ?? '요약입니다.');
  await using team = await openTeam({ files: withJobs({}), script: model.script, trust: false });

  const flags = [
    '--label',
    'daily',
    '--tools',
    'Bash(touch:*)',
    '--effort',
    'low',
    '-o',
    'out/a.md',
  ];
  expect(await team.run(['run', ...flags], { stdin: '/clear @.keep' })).toEqual({
    code: 0,
    stdout: '요약입니다.\n',
    stderr: '',
  });

  expect(team.requests[0]!.prompt).toMatch(/^\/clear @.keep/);
  expect([team.has('made'), team.has('more'), team.read('out/a.md')]).toEqual([
    true,
    false,
    '요약입니다.\n',
  ]);
  const [run] = await team.desks('jobs', 'runs');
  expect(run).toMatchObject({
    job: 'daily',
    state: 'done',
    costUsd: expect.closeTo(3 * callUsd, 5),
  });
  expect((await team.desks('cost')).byJob).toEqual({ daily: run.costUsd });
  expect(await team.run(['run'], { stdin: 'x'.repeat(2_000_000) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('limit is 150000'),
  });
});

test('what is piped in follows a typed prompt, and a pipe that stays silent is given up on', async () => {
  await using team = await openTeam({
    files: withJobs({}),
    script: ({ prompt }) => textIn(prompt),
  });
  const piped = await team.run(['run', '-p', 'Sum up:'], { stdin: '주문 3건\n' });
  expect(piped).toEqual({ code: 0, stdout: 'Sum up:\n\n주문 3건\n', stderr: '' });
  expect(team.requests[0]!.tools.toSorted()).toEqual(['Glob', 'Grep', 'Read']);

  const how = { cwd: team.folder, env: team.env };
  const silent = await promisify(execFile)(process.execPath, [cliPath, 'run', '-p', 'Hi'], how);
  expect(silent).toEqual({ stdout: 'Hi\n', stderr: expect.stringContaining('Nothing was piped') });

  expect(await team.run(['run', '-p', 'Hi', '-o', '.claude'])).toMatchObject({ code: 2 });
  expect(team.requests).toHaveLength(2);
});

test("a run that would garble its input, or replace a desk's file, is refused before it costs anything", async () => {
  const outputs = { own: 'desks/chief/HANDOFF.md', theirs: 'sales/a.md', excel: 'a.csv' };
  const jobs = Object.entries(outputs).map(([name, output]) => [name, { ...digest, output }]);
  const inCp949 = Uint8Array.of(0xc1, 0xd6, 0xb9, 0xae);
  await using team = await openTeam({
    files: {
      ...withJobs(Object.fromEntries(jobs)),
      ...agent('sales', 'desk:\n  writes: [sales/**]'),
      'a.csv': inCp949,
    },
  });
  const refused = (why: string) => ({ code: 2, stderr: expect.stringContaining(why) });

  expect(await team.run(['run', 'own'])).toMatchObject(refused('belongs to chief'));
  expect(await team.run(['run', 'theirs'])).toMatchObject(refused('belongs to sales'));
  expect(await team.run(['run', 'excel'])).toMatchObject(refused('a.csv is not UTF-8'));
  expect(await team.run(['run'], { stdin: inCp949 })).toMatchObject(refused('stdin is not UTF-8'));
  expect(team.requests).toEqual([]);
});

test('runs never overlap, and end at their time limit or with their caller', async () => {
  const asked = latch();
  await using team = await openTeam({
    files: withJobs({ digest }),
    script: ({ prompt }) => {
      asked.open();
      return prompt.startsWith('Quick') ? 'Here.' : new Promise(() => undefined);
    },
  });
  const caller = spawn(process.execPath, [cliPath, 'run', 'digest'], {
    cwd: team.folder,
    env: team.env,
  });
  await asked.opened;

  expect(await team.run(['run', 'digest'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('running already'),
  });
  caller.kill();
  await expect.poll(() => team.desks('jobs', 'runs')).toMatchObject([{ state: 'stopped' }]);

  expect(await team.run(['run', 'digest', '--timeout', '0.02'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('timed out'),
  });
  const both = await Promise.all([1, 2].map(() => team.desks('run', '-p', 'Quick')));
  expect(both).toMatchObject([{ text: 'Here.' }, { text: 'Here.' }]);
});
