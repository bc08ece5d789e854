import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { dayOf } from '../../../src/base/day';
import { agent } from '../../support/folder';
import { longHandoff } from '../../support/handoffs';
import { call, openTeam } from '../../support/office';

const file = 'desks/a/HANDOFF.md';

describe('keeping it', () => {
  test('Write needs no prompt for the handoff, whose date, size and sync then follow', async () => {
    const { text } = longHandoff('ja');
    await using team = await openTeam({
      files: {
        ...agent('a', 'desk: {writes: [out/**]}'),
        '.claude/desks.json': '{"handoff": {"autoDistill": true}}',
        'mine.txt': 'x',
        'make.cjs': `const fs = require('fs');
          fs.mkdirSync('out', { recursive: true });
          fs.writeFileSync('out/report.md', 'Made by a script');`,
      },
      homeFiles: { '.claude/settings.json': '{"permissions": {"allow": ["Bash(node make.cjs)"]}}' },
      trust: false,
      script({ calls }) {
        if (calls.length === 0) return call('Write', { file_path: file, content: text });
        return calls.length === 1 ? call('Bash', { command: 'node make.cjs' }) : 'Done.';
      },
    });
    const git = (...args: string[]) =>
      execFileSync('git', args, {
        cwd: team.folder,
        env: team.env,
        encoding: 'utf8',
        stdio: 'pipe',
      });
    git('init');
    git('config', 'user.name', 'Test');
    git('config', 'user.email', 'test@example.invalid');
    git('commit', '--allow-empty', '-m', 'Start');
    git('add', 'mine.txt');
    await team.desks('handoff', 'sync', 'commit');
    await team.desks('ask', 'a', 'Write it up');

    const today = dayOf(Date.now());
    await expect
      .poll(() => git('show', '--name-only', '--format=').trim().split('\n'))
      .toEqual([`desks/a/HANDOFF.archive.${today}.md`, file, 'out/report.md']);
    expect(team.read(file)).toContain(`最終更新：${today.replaceAll('-', '/')}`);
    expect(team.read(file).length).toBeLessThan(10_000);
  });
});
