import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { call, openTeam } from '../../support/office';
import { canMakeOutside, openOutside } from '../../support/outside';
import { makeRepository, runAnswering, runsCommands, sandboxTeam } from '../../support/sandbox';

const options = { files: sandboxTeam, script: runsCommands, trust: ['--autonomous'] };

test('git works in the sandbox, and a push arrives only once it is approved', async () => {
  await using team = await openTeam(options);
  const { git, pushed } = makeRepository(team);
  team.write({
    'ship.js':
      "require('child_process').execFileSync('git', ['push', 'origin', 'main'], {stdio: 'inherit'})",
  });
  const commit = (name: string) => `echo x > ${name}.txt && git add -A && git commit -qm ${name}`;
  const answers = ['deny', 'approve', 'approve', 'approve'] as const;
  let asked = 0;

  const { cards, results } = await runAnswering(
    team,
    [
      ...[commit('one'), 'node ship.js', 'node ship.js'],
      `${commit('two')} && git push origin main`,
      ...[commit('three'), 'git push -u origin main'],
      'git init -q --bare "$TMPDIR/r.git" && git init -q "$TMPDIR/w" && node -e "require(\'child_process\').execSync(\'git commit -q --allow-empty -m x && git push -q ../r.git HEAD\', {cwd: process.env.TMPDIR + \'/w\'})"',
    ],
    () => answers[asked++] ?? 'deny',
  );

  expect(
    results.map(({ isError }) => isError),
    JSON.stringify(results),
  ).toEqual([false, true, false, false, false, false, false]);
  expect(cards).toHaveLength(4);
  expect(pushed()).toEqual(['three', 'two', 'one', 'First']);
  expect(git('rev-parse', '--abbrev-ref', '@{upstream}')).toBe('origin/main');
  expect(git('status', '--short')).toBe('');
  expect(readdirSync(team.folder)).not.toContain('.bashrc');
  const [{ files }] = await team.desks('changes');
  expect(files.map(({ path }: { path: string }) => path)).toEqual([
    'one.txt',
    'three.txt',
    'two.txt',
  ]);
}, 120_000);

test.runIf(canMakeOutside)(
  'a yes to a connection lasts for one piece of work',
  async () => {
    using outside = await openOutside();
    await using team = await openTeam(options);
    const read = `curl -sSf http://${outside.shop}/prices`;

    const first = await runAnswering(team, [read, read], () => 'approve');
    expect(first.cards, JSON.stringify(first.results)).toMatchObject([
      { desk: 'worker', action: read, input: { host: outside.shop } },
    ]);
    expect(outside.arrived()).toHaveLength(2);

    const second = await runAnswering(team, [read]);
    expect(second.cards).toHaveLength(1);
    expect(outside.arrived()).toHaveLength(2);
  },
  120_000,
);

test('a desk reads why its connection was denied, before its next step', async () => {
  await using team = await openTeam({
    ...options,
    script: ({ prompt, calls }) => {
      if (prompt.includes('We do not buy there')) return 'I will look elsewhere.';
      if (!prompt.startsWith('Prices?')) return 'Noted.';
      const command = calls.length === 0 ? 'curl -sS https://shop.invalid' : 'touch went-on';
      return calls.length < 2 ? call('Bash', { command }) : 'Done.';
    },
  });
  const asking = team.desks('ask', 'worker', 'Prices?');
  await expect.poll(() => team.desks('gate', 'list'), { timeout: 60_000 }).toHaveLength(1);
  await team.desks('gate', 'deny', (await team.desks('gate', 'list'))[0].id, 'We do not buy there');
  expect((await asking).answer).toContain('I will look elsewhere.');
  expect(readdirSync(team.folder)).not.toContain('went-on');
}, 120_000);

test("a repository's own settings widen the sandbox only once they are approved", async () => {
  await using team = await openTeam({ ...options, homeFiles: { 'shared/.keep': '' } });
  const shared = path.join(team.home, 'shared');
  const sandbox = {
    enabled: false,
    filesystem: { allowWrite: [shared] },
    excludedCommands: ['node *'],
  };
  team.write({ '.claude/settings.json': JSON.stringify({ sandbox }) });
  const write = (name: string) => `node -e "fs.writeFileSync('${shared}/${name}', '')"`;

  await runAnswering(team, [write('a')]);
  expect(readdirSync(shared)).toEqual(['.keep']);

  const needs = await team.desks('gate', 'list', '--notices');
  await team.desks(
    'gate',
    'approve',
    needs.find(({ title }: { title: string }) => title.includes('widen')).id,
  );
  await runAnswering(team, ['touch ~/shared/b']);
  expect(readdirSync(shared)).toEqual(['.keep', 'b']);
}, 120_000);

test('a check runs in the sandbox unasked, and costs no model call', async () => {
  await using team = await openTeam(options);
  const check = 'touch made; test -z "$ANTHROPIC_API_KEY" && ! touch ~/escaped && ! sh intrude.sh';
  team.write({
    'intrude.sh': 'cd "$(echo articles)" && touch x',
    'queue/a1-try.md': `---\nid: a1\ntitle: Try\nstatus: blocked\nowner: worker\ncheck: '${check}'\n---\n`,
  });

  const { code, stdout, stderr } = await team.run(['queue', 'finish', 'a1', 'Tried.']);

  expect(code, stdout + stderr).toBe(0);
  expect(team.read('queue/a1-try.md')).toContain('status: done');
  expect(team.has('made')).toBe(true);
  expect(existsSync(path.join(team.home, 'escaped'))).toBe(false);
  expect(team.requests).toEqual([]);
}, 120_000);

test('a script finds no login with which to publish, unless its desk lists it', async () => {
  await using team = await openTeam({
    ...options,
    homeFiles: {
      '.npmrc': 'registry=https://mirror.example/\r\n//mirror.example/:_authToken=made-up\r\n',
      '.gem/credentials': ':rubygems_api_key: made-up\n',
    },
  });
  team.write({
    'look.sh':
      'cat ~/.npmrc ~/.gem/credentials "$npm_config_globalconfig"; npm config get registry',
  });
  const look = async () =>
    (await runAnswering(team, ['sh look.sh'], () => 'deny')).results[0]!.text;

  expect(await look()).toMatch(/^https:\/\/mirror\.example\/$/m);
  expect(await look()).not.toContain('made-up');

  const file = '.claude/agents/worker.md';
  team.write({ [file]: team.read(file).replace('\n---', '\ndesk:\n  secrets: [~/.npmrc]\n---') });
  await team.desks('stop', 'worker');
  expect(await look()).toContain('_authToken=made-up');
});
