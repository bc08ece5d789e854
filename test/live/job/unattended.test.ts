import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { answerNeed, listNeeds } from '../../../src/core/needs/operations';
import { startedStore } from '../../../src/core/team/started';
import { agent, scratchFolder } from '../../support/folder';
import { openTeam } from '../../support/office';

const config = (jobs: object) => ({ '.claude/desks.json': JSON.stringify({ jobs }) });
const job = (more: object) => ({ desk: 'chief', prompt: 'Sum up.', ...more });

test('a trigger waits for approval, then a read-only desk produces a report', async () => {
  const orders = job({ on: { files: 'inbox' }, output: 'inbox/report.md' });
  await using team = await openTeam({
    files: { ...agent('chief', 'tools: Read'), ...config({ orders }) },
    script: ({ prompt }) => prompt.split('It was started because:\n')[1],
  });
  await team.desks('up');
  const office = await team.connect();
  const needs = () => office.call(listNeeds, {});
  team.write({ 'inbox/early.csv': '' });

  const [need] = await needs();
  expect(need).toMatchObject({ title: 'Let the job "orders" run by itself?' });
  await office.call(answerNeed, { id: need!.id, choice: 'approve' });
  expect(await team.desks('jobs')).toMatchObject([{ triggers: 'approved' }]);
  team.write({ 'inbox/주문.csv': '1' });

  await expect
    .poll(() => team.desks('jobs', 'runs'))
    .toMatchObject([{ state: 'done', triggered: true }]);
  expect(team.read('inbox/report.md')).toBe('The file "inbox/주문.csv" changed.\n');

  team.write(config({ orders: { ...orders, tools: ['Bash'] } }));
  await expect.poll(needs).toMatchObject([{ title: need!.title }]);
  expect(team.requests).toHaveLength(1);
});

test("the webhook's address can be piped in, which keeps it out of the shell's history", async () => {
  await using team = await openTeam({});
  const address = 'http://127.0.0.1/secret';
  await team.run(['webhook', 'set', '-'], { stdin: `${address}\r\n` });
  const stored = readFileSync(path.join(team.state(), 'webhook.json'), 'utf8');
  expect(JSON.parse(stored)).toMatchObject({ url: address });
});

// Windows has no such service.
if (process.platform !== 'win32') {
  test('the service starts the team, asks to be run again after a crash, and leaves nothing behind', async () => {
    // It refuses its first request, as launchd does while the old service is going down.
    const standIn = `#!/bin/sh
[ -e "$HOME/manager.log" ] || { : > "$HOME/manager.log"; exit 5; }
echo "$@" >> "$HOME/manager.log"
[ ! -e "$HOME/refuse" ]
`;
    using bin = scratchFolder({ systemctl: standIn, launchctl: standIn });
    for (const name of ['systemctl', 'launchctl']) chmodSync(path.join(bin.path, name), 0o755);
    await using team = await openTeam({ files: agent('chief') });
    const service = (verb: string) =>
      team.run(['--json', 'service', verb], { env: { PATH: bin.path } });

    const program = path.join(team.env.DESKS_HOME, 'program', 'cli.js');
    const runService = async (meanwhile: () => unknown) => {
      const child = spawn(process.execPath, [program, '-C', team.folder, 'service', 'run'], {
        env: team.env,
      });
      const exit = once(child, 'exit');
      await expect.poll(() => startedStore(team.state()).read().started).toBe(true);
      await meanwhile();
      return (await exit)[0];
    };

    const installing = service('install');
    await expect
      .poll(() => readFileSync(path.join(team.home, 'manager.log'), 'utf8'))
      .toMatch(/enable --now|bootstrap/);
    expect(await runService(() => installing.then(() => team.desks('down')))).toBe(0);
    const installed = await installing;
    const { file } = JSON.parse(installed.stdout);
    const text = readFileSync(file, 'utf8');
    expect(file.startsWith(team.home)).toBe(true);
    expect(text).toContain(`${bin.path}:`);
    expect(text).toContain(program);
    expect(text).not.toContain(team.env.ANTHROPIC_API_KEY);
    expect(installed.stderr).toContain('not copied');

    expect(await runService(() => process.kill(team.officePid(), 'SIGKILL'))).toBe(1);

    expect((await service('uninstall')).stdout).toContain('"removed":true');
    expect(existsSync(file)).toBe(false);
    team.write({ '../home/refuse': '' });
    expect(await service('install')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not installed'),
    });
    expect(existsSync(file)).toBe(false);
  });
}
