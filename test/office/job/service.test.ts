import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import {
  installService,
  mendServices,
  uninstallService,
} from '../../../src/features/job/system-service';
import { fakeClock, openTeam } from '../../support/fake/office';
import { agent, scratchFolder, writeFiles } from '../../support/folder';

// Windows has no such service.
test.skipIf(process.platform === 'win32')(
  'a service that starts no team is reported with its error, even if the team was up',
  async () => {
    using clock = fakeClock();
    const standIn = '#!/bin/sh\n: > "$HOME/asked"\n';
    using bin = scratchFolder({ systemctl: standIn, launchctl: standIn });
    for (const name of ['systemctl', 'launchctl']) chmodSync(path.join(bin.path, name), 0o755);
    await using team = await openTeam({});
    await team.desks('up');
    vi.stubEnv('PATH', bin.path);
    vi.stubEnv('XDG_CONFIG_HOME', path.join(team.home, '.config'));

    let failure = '';
    installService(team.folder, 'cli.js').catch((error) => (failure = error.message));
    await expect.poll(() => existsSync(path.join(team.home, 'asked'))).toBe(true);
    appendFileSync(path.join(team.state(), 'service.log'), 'Operation not permitted\n');
    await expect
      .poll(() => clock.advance(10_000).then(() => failure))
      .toMatch(/has not come up.*service\.log\. Operation not permitted$/);
    expect(await uninstallService(team.folder)).toBe(true);
  },
);

test.skipIf(process.platform === 'win32')(
  'the first approved schedule offers the service, and a no is final',
  async () => {
    using sockets = scratchFolder({ 'systemd/private': '' });
    const daily = { desk: 'chief', prompt: 'Sum up.', on: { cron: '0 9 * * *' } };
    await using team = await openTeam({
      files: {
        ...agent('chief'),
        '.claude/desks.json': JSON.stringify({ jobs: { a: daily, b: daily } }),
      },
      env: { XDG_RUNTIME_DIR: sockets.path },
    });
    const needs = async () => (await team.office()).needs.list();
    expect(await needs()).toEqual([]);
    await team.desks('jobs', 'approve', 'a');
    const [offer] = await needs();
    expect(offer?.title).toBe('Keep the team running without the editor?');

    await team.desks('gate', 'deny', offer!.id);
    await team.close();
    await team.desks('jobs', 'approve', 'b');
    expect(await needs()).toEqual([]);
  },
);

test.skipIf(process.platform === 'win32')(
  'a service whose runtime an update has removed gets the present one',
  async () => {
    await using team = await openTeam({});
    const home = team.env.DESKS_HOME;
    mendServices();
    expect(existsSync(path.join(home, 'desks-service'))).toBe(false);
    writeFiles(home, { 'service-launcher.json': '{"v": 1, "runtime": "/gone/editor"}' });
    mendServices();
    const ran = execFileSync(path.join(home, 'desks-service'), ['-p', 'process.execPath']);
    expect(String(ran).trim()).toBe(process.execPath);
  },
);
