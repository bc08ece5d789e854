import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { usualFile } from '../../../src/features/delegation/records';
import { messengerScript } from '../../../src/features/rehearsal/messenger';
import { agent } from '../../support/folder';
import { call, cliPath, latch, openTeam, type TestScript } from '../../support/office';
import { startOwnSession } from '../../support/own-session';
import { complete } from '../../support/receiver';

const isOldest = process.env.DESKS_TEST_CLAUDE === 'oldest';
const plugin = 'mcp__plugin_desks_desks';
const localSettings = '{\n    "env": {"SHOP": "1"}\n}';
const userSettings = '{ "cleanupPeriodDays": 90 }';

/** The user's session: it follows the skill, and repeats what its last tool said. */
const script: TestScript = ({ desk, prompt, calls, everything, system }) => {
  if (desk) return undefined;
  if (system.includes('You are sourcing.')) return 'The subagent is done.';
  const last = calls.at(-1);
  if (prompt.includes('Delegate this: --wait')) {
    if (!last) return call(`${plugin}__delegate`, { task: 'Check the prices', waitMinutes: 60 });
    const command = /^desks delegations wait .*/m.exec(last.text)?.[0];
    if (!command) return `Watching: ${last.text}`;
    return everything.includes('\nMonitor\n')
      ? call('Monitor', { command, description: 'Delegation', timeout_ms: 1_800_000 })
      : call('Bash', { command, run_in_background: true });
  }
  if (last) return last.text;
  if (prompt.endsWith('Ask')) return call(`${plugin}__ask`, { to: 'sourcing', question: 'Price?' });
  if (prompt.endsWith('Spawn'))
    return call('Agent', { subagent_type: 'sourcing', description: 'd', prompt: 'Buy' });
  if (prompt.endsWith('Approve')) return call('Bash', { command: 'desks gate approve 1' });
  return `Heard: ${prompt}`;
};

describe('with the plugin', () => {
  let team: Awaited<ReturnType<typeof openTeam>>;
  beforeAll(async () => {
    const handoff = `${'- A note.\n'.repeat(1500)}- Never use vendor A.\n`;
    team = await openTeam({
      files: {
        ...agent('sourcing', 'desk:\n  handoff: HANDOFF.md'),
        'HANDOFF.md': handoff,
        '.claude/settings.local.json': localSettings,
      },
      homeFiles: { '.claude/settings.json': userSettings },
      script,
    });
    // Connected by an extension whose folder an update then removes.
    const installed = path.join(team.home, 'desks-0.1.0');
    cpSync(path.dirname(cliPath), installed, { recursive: true });
    const how = { cwd: team.folder, env: team.env, stdio: 'pipe' } as const;
    execFileSync(process.execPath, [path.join(installed, 'cli.js'), 'connect'], how);
    rmSync(installed, { recursive: true });
  });
  afterAll(() => team[Symbol.asyncDispose]());

  test('a script runs as before, a subagent gets its whole handoff, and no office starts', async () => {
    await using session = startOwnSession(team);
    session.say('Spawn');
    const subagent = () => team.requests.find(({ system }) => system.includes('You are sourcing.'));
    await expect.poll(() => subagent()?.prompt).toMatch(/Never use vendor A[^]*Buy$/);
    await expect.poll(session.answers).not.toEqual([]);
    expect(team.officePid()).toBeNaN();
  });

  test('/delegate --wait returns at once, and the result wakes that same session', async () => {
    await using session = startOwnSession(team);
    session.say('/delegate --wait Check the prices');
    await expect
      .poll(session.answers)
      .toEqual([expect.stringMatching(/Watching: .*(Monitor started|background)/)]);
    complete(team.folder, usualFile, 'Prices are fine');
    // A background command's notice only names the file that holds its output.
    await expect
      .poll(() => session.answers()[1])
      .toContain(isOldest ? 'completed' : 'Prices are fine');
  });

  test('a session asks a sleeping desk and gets the answer; the desk has none of the plugin', async () => {
    await using session = startOwnSession(team, '--allowedTools', plugin);
    session.say('Ask');
    await expect.poll(session.answers).toEqual(['sourcing (rehearsal) has read: Price?']);
    const { everything, tools } = team.requests.find(({ desk }) => desk === 'sourcing')!;
    expect(everything + tools.join()).not.toMatch(/plugin_desks|desks:delegate/);
  });

  test("the plugin's desks command cannot approve", async () => {
    await using session = startOwnSession(team, '--allowedTools', 'Bash');
    session.say('Approve');
    await expect.poll(session.answers).toEqual([expect.stringContaining('Only the user may')]);
  });

  test('after Disconnect the settings are as they were, and a session has none of it', async () => {
    await team.desks('disconnect');
    expect(team.read('.claude/settings.local.json')).toBe(localSettings);
    expect(readFileSync(path.join(team.home, '.claude/settings.json'), 'utf8')).toBe(userSettings);
    await using session = startOwnSession(team);
    session.say('Hello');
    await expect.poll(session.answers).toHaveLength(1);
    expect(JSON.stringify(session.records)).not.toMatch(/plugin_desks|desks:delegate/);
  });
});

test('desks mcp offers no approving, keeps a late answer, and offers a desk nothing', async () => {
  const slow = latch();
  await using team = await openTeam({
    files: agent('sourcing'),
    script: () => slow.opened.then(() => '12 won'),
  });
  const connect = async (more = {}) => {
    const client = new Client({ name: 'test', version: '1' });
    const env = { ...team.env, ...more };
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [cliPath, 'mcp'],
        cwd: team.folder,
        env,
      }),
    );
    return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
  };
  await using client = await connect();
  const use = async (name: string, input: Record<string, unknown>) =>
    JSON.stringify((await client.callTool({ name, arguments: input })).content);

  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual(
    expect.arrayContaining(['ask', 'add_ticket', 'record_decision', 'delegate', 'search']),
  );
  expect(names.join()).not.toMatch(/approve|\bgate|trust/);
  await use('add_ticket', { title: 'Find a supplier' });
  expect(await use('list_tickets', {})).toContain('Find a supplier');
  expect(await use('ask', { to: 'sorcing', question: 'Price?' })).toContain('Did you mean');

  const [, id] = /PENDING \((\w+)\)/.exec(
    await use('ask', { to: 'sourcing', question: 'Price?', timeoutSeconds: 0.1 }),
  )!;
  slow.open();
  await expect.poll(() => use('read_answer', { id })).toContain('12 won');

  await using inDesk = await connect({ DESKS_DESK: 'sourcing' });
  expect(inDesk.getServerCapabilities()?.tools).toBeUndefined();
});

describe('verify --native', () => {
  const verify = async (options: Parameters<typeof openTeam>[0], ...flags: string[]) => {
    await using team = await openTeam({ trust: false, script: messengerScript, ...options });
    const { code, stdout } = await team.run(['--json', 'verify', '--native', ...flags]);
    const { byDesk: spent } = await team.desks('cost');
    return { code, calls: team.requests.length, spent, ...JSON.parse(stdout) };
  };
  const lacking = {
    code: 1,
    calls: 0,
    failure: { cause: expect.stringContaining('offers no messaging') },
  };
  const failedAt = (step: string, cause: string) =>
    isOldest ? lacking : { code: 1, failure: { step, cause: expect.stringContaining(cause) } };

  test('proves the round trip, or says that this version lacks it', async () => {
    const proved = {
      code: 0,
      ok: true,
      rehearsal: true,
      calls: 0,
      steps: Array(4).fill({ ok: true }),
    };
    const verdict = await verify({}, '--rehearse');
    expect(verdict).toMatchObject(isOldest ? lacking : proved);
    expect(verdict.spent).toEqual({});
  });

  test("books each model call, and makes none at the team's cap", async () => {
    const files = { ...agent('chief'), '.claude/desks.json': '{"budget":{"teamDailyUsd":0.015}}' };
    await using team = await openTeam({ files, script: messengerScript });
    const { costUsd: oneCall } = await team.desks('run', '-p', 'Hello');
    expect((await team.run(['verify', '--native'])).code).toBe(isOldest ? 1 : 0);
    const calls = team.requests.length;
    expect((await team.desks('cost')).totalUsd).toBeCloseTo(calls * oneCall, 4);

    const again = await team.run(['verify', '--native']);
    expect(again.stderr + again.stdout).toContain(isOldest ? 'no messaging' : 'daily cap');
    expect(team.requests).toHaveLength(calls);
  });

  test('fails when the receiver holds a message that was sent with "success"', async () => {
    const homeFiles = { '.claude/settings.json': '{"crossSessionInbound":"hold"}' };
    expect(await verify({ homeFiles })).toMatchObject(failedAt('received', 'held'));
  });

  test('fails when a model only claims to have asked', async () => {
    expect(await verify({ script: () => 'I got the reply.' })).toMatchObject(
      failedAt('asked', 'without sending'),
    );
  });
});

test('lost and held messages are diagnosed from real transcripts', async () => {
  await using team = await openTeam({
    files: agent('sourcing'),
    trust: false,
    script: ({ prompt, calls }) => {
      const to = /Tell (\w+)$/.exec(prompt)?.[1];
      return to && calls.length === 0
        ? call('SendMessage', { to, message: 'Hi', summary: 'Hi' })
        : 'Done.';
    },
  });
  await using wary = startOwnSession(
    team,
    '--name=wary',
    '--settings={"crossSessionInbound":"hold"}',
  );
  await using chief = startOwnSession(team, '--name=chief');
  wary.say('Hello');
  chief.say('Tell sourcing');
  await expect.poll(() => [wary.answers(), chief.answers()]).toEqual([['Done.'], ['Done.']]);
  chief.say('Tell wary');
  await expect
    .poll(async () => (await team.desks('diagnose')).lost, { interval: 300 })
    .toMatchObject([
      { from: 'chief', to: 'wary', kind: isOldest ? 'messaging-off' : 'held' },
      { from: 'chief', to: 'sourcing', kind: isOldest ? 'messaging-off' : 'desk' },
    ]);
});

test("a subagent's reply to an unnamed asker is diagnosed", async () => {
  await using team = await openTeam({
    trust: false,
    script: ({ prompt, calls }) => {
      if (calls.length > 0) return 'Done.';
      if (prompt.endsWith('Spawn')) {
        return call('Agent', {
          subagent_type: 'general-purpose',
          description: 'd',
          prompt: 'Reply',
        });
      }
      const reply = { to: 'general-purpose', message: '12 won', summary: 'Price' };
      return prompt.endsWith('Reply') ? call('SendMessage', reply) : 'Done.';
    },
  });
  await using session = startOwnSession(team);
  session.say('Spawn');
  await expect
    .poll(async () => (await team.desks('diagnose')).lost, { interval: 300 })
    .toMatchObject([{ kind: 'unnamed-asker', text: '12 won' }]);
});
