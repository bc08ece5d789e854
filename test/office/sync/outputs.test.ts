import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listNeeds } from '../../../src/core/needs/operations';
import { agent, type Files } from '../../support/folder';
import type { Script } from '../../../src/agents/claude/scripted/model';
import { call, latch, openTeam } from '../../support/fake/office';
import { inParallel } from '../../support/habits';
import { keys, plainKey } from '../../support/keys';
import { finish, statusOf, ticket, ticketOf } from '../../support/queue';
import { withRemote } from '../../support/remote';

const soon = { timeout: 30_000 };

async function syncedTeam(files: Files = {}, script?: Script) {
  const team = await openTeam({
    script,
    files: {
      ...agent('a', 'desk: {writes: [out/]}'),
      '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}',
      ...files,
    },
  });
  const { git, commit } = withRemote(team.folder, team.home);
  git('config', 'core.quotePath', 'false');
  git('add', '.');
  commit();
  await team.desks('handoff', 'sync', 'commit');
  return Object.assign(team, {
    git,
    committed: () => git('show', '--name-status', '--no-renames', '--format=').split('\n'),
    notices: async () =>
      (await (await team.connect()).call(listNeeds, {})).map(({ title }) => title),
  });
}

test('sync takes what plain commands wrote, moved and removed', async () => {
  await using team = await syncedTeam({ 'old.md': 'a', 'gone.md': 'b', 'd/x.md': 'c' });
  await team.desks('ask', 'a', 'run: echo n > new.md; mv old.md 새이름.md; rm gone.md; mv d e');
  await expect
    .poll(team.committed, soon)
    .toEqual(['D\td/x.md', 'A\te/x.md', 'D\tgone.md', 'A\tnew.md', 'D\told.md', 'A\t새이름.md']);
});

test.each([
  ['github', keys.github],
  ['keys.txt', plainKey],
])('sync stops at a new key (%s), and goes on once it is out', async (kind, key) => {
  await using team = await syncedTeam({
    ...agent('b', 'desk: {secrets: [keys.txt]}'),
    'keys.txt': plainKey,
    'out/notes.md': `${keys.stripe}\n`,
  });
  const head = team.git('rev-parse', 'HEAD');
  await team.desks('ask', 'a', `run: echo ${key} >> out/notes.md`);
  const told = async () => JSON.stringify((await team.office()).needs.list());
  await expect.poll(told, soon).toContain(`looks like a key: out/notes.md:2 (${kind})`);
  expect(await told()).not.toContain(key);
  expect(team.git('rev-parse', 'HEAD')).toBe(head);

  // The key that the user had committed holds nothing up.
  await team.desks('ask', 'a', `run: printf '${keys.stripe}\\nfine\\n' > out/notes.md`);
  await expect.poll(team.committed, soon).toEqual(['M\tout/notes.md']);
  await expect.poll(team.notices, soon).toEqual([]);
});

test("sync leaves the user's drafts that a desk changed or moved, and says so", async () => {
  await using team = await syncedTeam({ 'prices.md': 'one\n', 'plan.md': 'one\n' });
  team.write({ 'prices.md': 'one\ndraft\n', 'plan.md': 'draft\n', 'out/mine.md': 'draft\n' });
  await team.desks('ask', 'a', 'run: mv plan.md moved.md');
  await expect.poll(team.notices, soon).toHaveLength(1);
  await team.desks('ask', 'a', 'run: echo two >> prices.md; echo n > out/new.md');
  await expect.poll(team.committed, soon).toEqual(['A\tout/new.md']);
  expect(await team.notices()).toEqual([
    expect.stringContaining('did not commit plan.md, moved.md,'),
    expect.stringContaining('did not commit prices.md,'),
  ]);
});

test('a failed sync is made up for after a restart, but for a file that the user changed', async () => {
  await using team = await syncedTeam();
  team.write({ '.git/index.lock': '' });
  await team.desks('ask', 'a', 'run: echo 1 > a.md; echo 1 > b.md; echo 1 > c.md');
  await expect.poll(team.notices, soon).toEqual([expect.stringContaining('holds a lock')]);
  await team.desks('down');
  rmSync(path.join(team.folder, '.git/index.lock'));
  team.write({ 'c.md': 'My own words' });
  await team.desks('ask', 'a', 'run: echo 2 >> b.md');
  await expect.poll(() => team.git('status', '--short'), soon).toBe('?? c.md');
  expect(team.git('show', 'HEAD:b.md')).toBe('1\n2');
  await expect.poll(team.notices, soon).toEqual([]);
});

test("sync takes what a script wrote in the desk's paths, and nothing that changed elsewhere", async () => {
  await using team = await syncedTeam({
    'make.js': "for (const f of ['out/a.md', 'b.md']) fs.writeFileSync(f, '1')",
    'out/.keep': '',
  });
  await team.desks(
    'ask',
    'a',
    'run: node -e "eval(String(fs.readFileSync(process.argv[1])))" make.js',
  );
  await expect.poll(team.committed, soon).toEqual(['A\tout/a.md']);
  expect(team.git('status', '--short')).toBe('?? b.md');
});

test.for(['the office', 'the desk'])(
  'no output stays uncommitted when %s is killed at any step',
  { timeout: 120_000 },
  async (victim) => {
    const stuck = [latch(), latch(), latch()];
    const killed = new Set<number>();
    await using team = await syncedTeam({}, (request) => {
      const id = ticketOf(request);
      if (!id) return 'Noted.';
      const [step, { calls }] = [Number(id.slice(1)), request];
      if (calls.length >= step && !killed.has(step)) {
        killed.add(step);
        stuck[step - 1]!.open();
        return new Promise(() => undefined);
      }
      // Taken up again, it writes only what is missing.
      const missing = [`${id}-a.md`, `${id}-b.md`].find((file) => !team.has(file));
      if (missing) return call('Bash', { command: `echo 1 > ${missing}` });
      // A call beside the finish makes the turn go on, so that there is a step after it.
      const finishing = inParallel(call('Glob', { pattern: '*.md' }), finish(id));
      return calls.at(-1)?.tool.endsWith('finish_ticket') ? 'Done.' : finishing;
    });
    await team.desks('up');
    for (const step of [1, 2, 3]) {
      team.write(ticket(`T${step}`, 'status: open\nowner: a'));
      await stuck[step - 1]!.opened;
      if (victim === 'the office') await team.crash();
      else team.agent.sessionOf('a').kill();
      await expect.poll(() => statusOf(team, `T${step}`), soon).toBe('done');
      await expect
        .poll(() => team.git('ls-files', `T${step}-*`), soon)
        .toBe(`T${step}-a.md\nT${step}-b.md`);
      await expect.poll(async () => (await team.office()).lifetime.isBusy, soon).toBe(false);
    }
  },
);

test('what a stopped desk left is committed only once a desk takes it up', async () => {
  const written = latch();
  await using team = await syncedTeam({}, ({ calls }) => {
    if (!JSON.stringify(calls).includes('half')) return undefined;
    written.open();
    return new Promise(() => undefined);
  });
  await team.desks('send', 'a', 'run: echo half > a.md; echo half > b.md');
  await written.opened;
  await team.desks('stop', 'a');
  await team.desks('ask', 'a', 'run: echo rest >> b.md');
  await expect.poll(team.committed, soon).toEqual(['A\tb.md']);
});

test.for(['mkdir -p notes', 'tar xf samples.tar'])(
  "what the user writes in a folder is not the desk's because it ran %s",
  async (command) => {
    await using team = await syncedTeam({}, async ({ calls }) => {
      if (calls.length === 0) return undefined;
      await team.desks('changes');
      team.write({ 'notes/mine.md': 'A draft' });
      return 'Done.';
    });
    await team.desks('ask', 'a', `run: ${command}; echo 1 > a.md`);
    await expect.poll(team.committed, soon).toEqual(['A\ta.md']);
  },
);
