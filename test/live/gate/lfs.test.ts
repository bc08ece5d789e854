import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import which from 'which';
import { openGatedTeam } from '../../support/gate-team';

test.skipIf(!which.sync('git-lfs', { nothrow: true }))(
  'large files go with an approved push, scripted or not, and not before',
  async () => {
    const tool = `require('child_process').spawnSync('git', ['push'], { stdio: 'inherit' });`;
    await using team = await openGatedTeam({ files: { 'tool.cjs': tool } });
    const { git, url, commit, isUpToDate } = team.remote;
    git('remote', 'set-url', 'origin', pathToFileURL(url).href);
    git('lfs', 'install');
    git('lfs', 'track', '*.bin');

    for (const command of ['node tool.cjs', 'git push']) {
      team.write({ 'photo.bin': command });
      git('add', '.gitattributes', 'photo.bin');
      commit();
      const id = git('lfs', 'ls-files', '--long').slice(0, 64);
      const uploaded = path.join(url, 'lfs', 'objects', id.slice(0, 2), id.slice(2, 4), id);

      const pushed = team.bash(command);
      const need = await team.next();
      expect(existsSync(uploaded)).toBe(false);
      await team.answer(need, 'approve');
      const said = await pushed;
      expect([isUpToDate(), existsSync(uploaded)], said).toEqual([true, true]);
    }
  },
);
