import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { markOf } from '../../../src/base/process';
import { addressStore } from '../../../src/core/office/client/address';
import { agent, scratchFolder, writeFiles } from '../../support/folder';
import { cliPath, latch, openTeam } from '../../support/office';

type Team = Awaited<ReturnType<typeof openTeam>>;

const files = { ...agent('a'), ...agent('b') };
const hasUnixModes = process.platform !== 'win32';
const run = promisify(execFile);
const notices = (team: Team) => team.desks('gate', 'list', '--notices');
const filesIn = (folder: string) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => path.join(folder, name))
    .filter((file) => fs.lstatSync(file).isFile());

/** Runs the CLI, and so any office that it starts, unable to write files beyond this many blocks. */
function withFileLimit(team: Team, blocks: number, ...args: string[]) {
  const line = ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, cliPath, ...args];
  return run('/bin/sh', line, { cwd: team.folder, env: team.env }).catch((error) => error);
}

// Windows has no limit on file size to stand in for a full disk.
if (hasUnixModes) {
  describe('on a full disk', () => {
    test('an edit is refused with the cause, and the file stays whole', async () => {
      await using team = await openTeam({ files });
      const { id, file } = await team.desks('queue', 'add', 'First');
      const before = team.read(file);

      expect(await withFileLimit(team, 0, 'queue', 'move', id, 'blocked')).toMatchObject({
        stderr: expect.stringContaining('the disk is full'),
      });
      expect(team.read(file)).toBe(before);
      expect(fs.readdirSync(path.join(team.folder, 'queue'))).toEqual([path.basename(file)]);
    });

    test('an office that cannot start says why', async () => {
      await using team = await openTeam({ files });

      expect((await withFileLimit(team, 0, 'up')).stderr).toContain('the disk is full');
    });

    test('a running office refuses what it cannot store, keeps answering, and can be closed', async () => {
      await using team = await openTeam({ files });
      writeFiles(team.state(), { 'office.log': '-'.repeat(20_000) });
      await withFileLimit(team, 8, 'up');
      const office = team.officePid();

      for (const text of ['x'.repeat(20_000), 'short']) {
        expect((await team.run(['send', 'a', text])).stderr).toContain('the disk is full');
      }
      // The copy of the program cannot be written either, which the office tries to log.
      expect((await team.run(['start', 'a'])).stderr).toContain('the disk is full');
      expect((await team.run(['start', 'b'])).stderr).toContain('the disk is full');
      await team.desks('down');

      expect(markOf(office)).toBeUndefined();
      expect(await team.desks('exchanges')).toEqual([]);
      expect((await team.desks('ask', 'a', 'hello')).answer).toContain('hello');
    });
  });

  describe('with private state that is read-only', () => {
    /** Runs the CLI, and any office that it starts, bound by file modes even as root. */
    const bound = (team: Team, ...args: string[]) => {
      const asPlainUser =
        process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];
      const [program, ...words] = [...asPlainUser, process.execPath, cliPath, ...args];
      return run(program!, words, { cwd: team.folder, env: team.env }).then(
        (printed) => ({ code: 0, ...printed }),
        (error) => error,
      );
    };
    const whileReadOnly = async <T>({ env }: Team, work: () => Promise<T>) => {
      // A running office may rename a file under chmod's hands, which does the rest all the same.
      const chmod = (mode: string) => run('chmod', ['-R', mode, env.DESKS_HOME]).catch(String);
      await chmod('a-w');
      return work().finally(() => chmod('u+w'));
    };

    test('reading works, starting says why not, and there is nothing to stop', async () => {
      await using team = await openTeam({ files });
      await team.desks('queue', 'add', 'First');

      await whileReadOnly(team, async () => {
        expect((await bound(team, 'queue', 'list')).stdout).toContain('First');
        expect(await bound(team, 'up')).toMatchObject({
          code: 2,
          stderr: expect.stringContaining('read-only'),
        });
        expect(await bound(team, 'down')).toMatchObject({ code: 0 });
      });
    });

    test('a running office is closed, and the user hears that the team is still marked started', async () => {
      await using team = await openTeam({ files });
      await bound(team, 'up');
      const office = team.officePid();

      const { code, stderr } = await whileReadOnly(team, () => bound(team, 'down'));
      expect([code, markOf(office)]).toEqual([2, undefined]);
      expect(stderr).toMatch(/The office is closed.*read-only/);
    });
  });

  test('no other user can read private state or reach the socket, in a home that all may enter', async () => {
    using scratch = scratchFolder();
    // So long a path sends the socket to the temp folder.
    const home = path.join(scratch.path, 'long'.repeat(25));
    fs.mkdirSync(home, { mode: 0o755 });
    await using team = await openTeam({ files, env: { DESKS_HOME: home } });
    await team.desks('ask', 'a', 'hello');
    const { socket } = addressStore(team.state()).read();

    const tops = fs.readdirSync(home).map((name) => path.join(home, name));
    expect(socket.startsWith(home)).toBe(false);
    for (const entry of [...tops, socket, path.dirname(socket)]) {
      expect([entry, fs.statSync(entry).mode & 0o077]).toEqual([entry, 0]);
    }

    fs.chmodSync(home, 0o777);
    expect((await team.run(['up'])).stderr).toContain('Every user of this machine can write');
    fs.chmodSync(home, 0o755);
  });
}

/** Uses most features, and closes the office. */
async function use(team: Team) {
  await team.desks('up');
  await team.desks('ask', 'a', 'ask b: ping');
  await team.desks('run', '--desk', 'a', '--prompt', 'hello');
  await team.desks('queue', 'move', (await team.desks('queue', 'add', 'First')).id, 'done');
  await team.desks('down');
}

test('a torn last line in every log loses nothing before it or after it', async () => {
  await using team = await openTeam({ files });
  await use(team);
  const logs = filesIn(team.state()).filter((file) => file.endsWith('.jsonl'));
  const exchanges = await team.desks('exchanges');
  const cost = await team.desks('cost');
  expect(logs.length).toBeGreaterThanOrEqual(7);

  for (const log of logs) fs.appendFileSync(log, Buffer.from('{"v":1,"id":"가').subarray(0, -1));

  expect([await team.desks('exchanges'), await team.desks('cost')]).toEqual([exchanges, cost]);
  await team.desks('ask', 'a', 'again');
  expect(await team.desks('exchanges')).toMatchObject([...exchanges, { state: 'returned' }]);
  for (const command of ['jobs', 'report']) await team.desks(command);
  expect(await notices(team)).toEqual([]);
});

test('damaged stores are kept and told of, grant nothing, and do not stop the office', async () => {
  await using team = await openTeam({ files });
  await use(team);
  const stores = new Set([
    ...filesIn(team.env.DESKS_HOME).filter((file) => /(?<!package)\.json$/.test(file)),
    ...['team', 'notices', 'approvals', 'triggers', 'budget', 'webhook'].map((name) =>
      path.join(team.state(), `${name}.json`),
    ),
    path.join(team.env.DESKS_HOME, 'preferences.json'),
  ]);
  const damage = ['', '\0\0\0\0', '{"v":1,"trus', '[]'];
  [...stores].forEach((file, at) => fs.writeFileSync(file, damage[at % damage.length]!));

  expect((await team.desks('ask', 'a', 'hello')).answer).toContain('hello');

  const told = JSON.stringify(await notices(team));
  for (const name of ['trust.json', 'conversations.json', 'notices.json', 'preferences.json']) {
    expect(told).toContain(`${name} is damaged`);
  }
  await team.desks('down');
  [...stores].forEach((file, at) => {
    const versions = filesIn(path.dirname(file)).filter((other) => other.startsWith(file));
    expect(
      versions.map((kept) => fs.readFileSync(kept, 'utf8')),
      file,
    ).toContain(damage[at % damage.length]);
  });
});

test('after an update the old office works on, and makes way once idle; the team stays started', async () => {
  const slow = latch();
  await using team = await openTeam({ files, script: async () => void (await slow.opened) });
  using old = scratchFolder();
  const version = (await team.run(['--version'])).stdout.trim();
  fs.cpSync(path.dirname(cliPath), old.path, { recursive: true });
  for (const bundle of filesIn(old.path).filter((file) => file.endsWith('.cjs'))) {
    fs.writeFileSync(bundle, fs.readFileSync(bundle, 'utf8').replaceAll(`"${version}"`, '"0.0.0"'));
  }
  for (const args of [['up'], ['send', 'a', 'slow']]) {
    await run(process.execPath, [path.join(old.path, 'cli.js'), ...args], {
      cwd: team.folder,
      env: team.env,
    });
  }
  await expect.poll(() => team.requests).toHaveLength(1);
  const office = team.officePid();
  fs.rmSync(old.path, { recursive: true });

  await team.desks('start', 'b');
  expect(team.officePid()).toBe(office);
  const helper = fs.readFileSync(path.join(team.state(), 'bin/git-remote-desk-gate'), 'utf8');
  const helpersCli = /'([^']*cli\.js)'/.exec(helper)![1]!;
  expect((await run(process.execPath, [helpersCli, '--version'], { env: team.env })).stdout).toBe(
    '0.0.0\n',
  );

  slow.open();
  await expect.poll(() => team.statusOf('a')).toMatchObject({ state: 'idle' });
  await team.desks('ask', 'a', 'hello');

  expect((await team.connect()).info).toMatchObject({ version, started: true });
  expect(markOf(office)).toBeUndefined();
  expect(await team.desks('exchanges')).toMatchObject([
    { state: 'answered' },
    { state: 'returned' },
  ]);
});
