import { appendFileSync, chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { installService, uninstallService } from '../../../src/features/job/system-service';
import { fakeClock, openTeam } from '../../support/fake/office';
import { scratchFolder } from '../../support/folder';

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
