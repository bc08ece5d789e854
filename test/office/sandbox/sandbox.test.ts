import { rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Need } from '../../../src/core/needs/need';
import { call, openTeam } from '../../support/fake/office';
import { bashAllowed, runAnswering, runsCommands, sandboxTeam } from '../../support/sandbox';

const options = { files: sandboxTeam, script: runsCommands, trust: ['--autonomous'] };
const allowing = (...allow: string[]) => ({
  '.claude/settings.json': JSON.stringify({ permissions: { allow } }),
});
const actionsOf = (cards: Need[]) => cards.map(({ action }) => action);

test("closes other desks' paths, the setup and the private state, and makes owned folders first", async () => {
  await using team = await openTeam(options);
  await runAnswering(team, ['true']);

  const { sandbox, hidden } = team.agent.sessionOf('worker').spec;
  const inFolder = sandbox!.readOnly
    .map((file) => path.relative(team.folder, file))
    .filter((file) => !file.startsWith('..'));
  expect(inFolder.sort()).toEqual(['.claude', 'articles', 'notes/writer.md']);
  expect(team.has('articles')).toBe(true);
  expect(hidden.paths.some((folder) => team.state().startsWith(folder))).toBe(true);
  expect(sandbox!.hosts).toContain('registry.npmjs.org');
});

test('a sandboxed command goes ahead only when the team works on its own, and an ask rule holds', async () => {
  const rules = { '.claude/settings.json': '{"permissions": {"ask": ["Bash(touch *)"]}}' };
  {
    await using team = await openTeam({ ...options, homeFiles: rules });
    expect(actionsOf((await runAnswering(team, ['node -v', 'touch a'])).cards)).toEqual([
      'touch a',
    ]);
  }
  await using team = await openTeam({ ...options, trust: ['--edits'] });
  expect(actionsOf((await runAnswering(team, ['node -v'])).cards)).toEqual(['node -v']);
  expect(team.agent.sessionOf('worker').spec.sandbox).toBeDefined();
});

describe('with no sandbox', () => {
  test.each([
    [['Bash'], ['node -v', 'npm -v']],
    [['Bash(node *)', 'Bash(npm -v)'], ['node -v']],
    [['Bash', 'Bash(node -v:*)', 'Bash(npm -v)'], ['node -v']],
  ])('the rules %j leave %j to ask', async (rules, asking) => {
    await using team = await openTeam({ ...options, homeFiles: allowing(...rules) });
    team.agent.canSandbox = false;
    const { cards } = await runAnswering(team, ['ls', 'node -v', 'npm -v']);
    expect(actionsOf(cards)).toEqual(asking);
    expect(cards[0]!.choices.length).toBeGreaterThan(2);
  });

  test('only the user can switch it off, and a desk that is awake follows', async () => {
    await using team = await openTeam({ ...options, homeFiles: bashAllowed });
    expect((await runAnswering(team, ['node -v'])).cards).toEqual([]);
    expect((await team.run(['sandbox', 'off'], { env: { DESKS_DESK: 'worker' } })).code).not.toBe(
      0,
    );
    expect(await team.desks('sandbox', 'off')).toEqual({ state: 'off' });
    expect(actionsOf((await runAnswering(team, ['node -v'])).cards)).toEqual(['node -v']);
  });
});

test('leaving asks, and is remembered for the exact command only', async () => {
  await using team = await openTeam(options);
  const outside = (command: string) => ({ command, dangerouslyDisableSandbox: true });
  const office = await team.office();
  office.needs.once('added', ({ id }) =>
    queueMicrotask(() => office.needs.answer(id, { choice: 'always' })),
  );
  const { cards, results } = await runAnswering(
    team,
    ['node -v', 'node -v', 'node -p 1'].map(outside),
  );
  expect(actionsOf(cards)).toEqual(['node -p 1']);
  expect(results.map(({ isError }) => isError)).toEqual([false, false, true]);
});

test('a command that the sandbox broke can be run outside once', async () => {
  const command = 'echo "getaddrinfo EAI_AGAIN shop.invalid"; exit 1';
  await using team = await openTeam({
    ...options,
    script: (request) =>
      request.prompt.startsWith(command) && request.calls.length < 2
        ? call('Bash', { command })
        : runsCommands(request),
  });
  const office = await team.office();
  const left: unknown[] = [];
  office.guards.add('record', (_call, _by, { leavesSandbox }) => void left.push(leavesSandbox));
  await runAnswering(team, ['exit 1', command]);

  const [offer, ...others] = office.needs.list();
  expect(others).toEqual([]);
  expect(offer).toMatchObject({ action: command, choices: [{ label: 'Run Outside Once' }, {}] });
  await team.desks('gate', 'approve', offer!.id);
  await expect.poll(() => left).toEqual([undefined, undefined, true, undefined]);
});

test.each([
  "OSError: [Errno 30] Read-only file system: 'articles/spring sale.md'",
  'tidy.sh: line 1: articles/a.md: Read-only file system',
  'tidy.sh: 1: cannot create notes/writer.md: Read-only file system',
])("a write stopped in another desk's paths is not offered a way round: %s", async (said) => {
  await using team = await openTeam({ ...options, files: { ...sandboxTeam, said } });
  await runAnswering(team, ['cat said; exit 1', 'true']);
  expect((await team.office()).needs.list()).toEqual([]);
  await team.desks('ask', 'worker', 'And now?');
  expect(team.requests.at(-1)!.everything).toContain('where the desk "writer" owns files');
});

test('a command is not run outside once its folder is gone', async () => {
  await using team = await openTeam({ ...options, files: { ...sandboxTeam, 'site/a': '' } });
  const office = await team.office();
  const site = path.join(team.folder, 'site');
  office.launcher.beforeLaunch((spec) => void (spec.cwd = site));
  await runAnswering(team, ['echo ECONNREFUSED; exit 1']);
  rmSync(site, { recursive: true });
  await team.desks('gate', 'approve', office.needs.list()[0]!.id);
  await expect
    .poll(() => office.needs.list())
    .toMatchObject([{ title: expect.stringContaining('is gone') }]);
  expect(team.requests.filter(({ prompt }) => prompt.includes('run outside once'))).toEqual([]);
});

test('tells of a write under a pattern that no sandbox can express', async () => {
  await using team = await openTeam({
    ...options,
    files: {
      ...sandboxTeam,
      'data/a.csv': '1',
      'tidy.js': "require('fs').writeFileSync('data/' + 'a.csv', '2')",
    },
  });
  await runAnswering(team, ['node tidy.js']);
  await expect
    .poll(async () => (await team.office()).needs.list())
    .toMatchObject([{ desk: 'worker', action: 'data/a.csv (writer)' }]);
});

test('a job that ran before there was a sandbox gets one only after a yes', async () => {
  const jobs = { nightly: { desk: 'worker', prompt: 'RUN ["true"]', tools: ['Bash'] } };
  await using team = await openTeam({
    ...options,
    files: { ...sandboxTeam, '.claude/desks.json': JSON.stringify({ jobs }) },
  });
  const isSandboxed = async () => {
    await team.desks('run', 'nightly');
    return team.agent.sessionOf('worker').spec.sandbox !== undefined;
  };
  expect(await isSandboxed()).toBe(true);
  await team.close();
  rmSync(path.join(team.state(), 'jobs-outside-sandbox.json'));

  expect(await isSandboxed()).toBe(false);
  const [question] = (await team.office()).needs.list();
  await team.desks('gate', 'approve', question!.id);
  expect(await isSandboxed()).toBe(true);
});

test('an approved command reaches the host that it names, and is asked about any other', async () => {
  await using team = await openTeam({
    ...options,
    files: { ...sandboxTeam, '.claude/desks.json': '{"gate": {"rules": ["echo shop.invalid"]}}' },
  });
  const office = await team.office();
  const command = 'echo shop.invalid; touch begun; until [ -e over ]; do sleep 0.05; done';
  const run = runAnswering(team, [command], ({ tool }) =>
    tool === 'connection' ? 'deny' : 'approve',
  );
  await expect.poll(() => team.has('begun')).toBe(true);

  const by = {
    desk: office.definition('worker'),
    work: office.desk('worker').work,
    folder: team.folder,
  };
  const mayConnect = (host: string) =>
    office.launcher.mayConnect!(host, by, new AbortController().signal);
  expect([await mayConnect('shop.invalid'), await mayConnect('other.invalid')]).toEqual([
    true,
    false,
  ]);
  team.write({ over: '' });
  expect((await run).cards).toMatchObject([
    { tool: 'Bash' },
    { action: command, input: { host: 'other.invalid' } },
  ]);
});
