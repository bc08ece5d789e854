import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { syncFiles, type SyncRequest } from '../../../src/features/sync/commit';
import { syncStore } from '../../../src/features/sync/setting';
import { scratchFolder, writeFiles } from '../../support/folder';

function repository() {
  const folder = scratchFolder({ 'work/sales/HANDOFF.md': 'one', 'work/other.txt': 'one' });
  const cwd = path.join(folder.path, 'work');
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
  git('init', '--bare', '../remote');
  git('init', '-b', 'main');
  for (const [key, value] of [
    ['user.name', 'Test'],
    ['user.email', 'test@example.invalid'],
    ['core.quotePath', 'false'],
  ])
    git('config', key!, value!);
  git('add', '.');
  git('commit', '-m', 'Start');
  git('remote', 'add', 'origin', '../remote');
  git('push', '-u', 'origin', 'main');
  writeFiles(cwd, { 'sales/HANDOFF.md': 'two' });
  const isOwn = (file: string) => path.basename(path.dirname(file)) === 'sales';
  const sync = (more: Partial<SyncRequest> = {}) =>
    syncFiles({ folder: cwd, cwd, desk: 'sales', isOwn, push: false, ...more });
  return {
    ...folder,
    cwd,
    git,
    sync,
    remoteHead: () => git('-C', '../remote', 'rev-parse', 'main'),
  };
}

describe('sync', () => {
  it('is off until the user turns it on', () => {
    using folder = scratchFolder({ '.claude/desks.json': '{"handoff": {"sync": "push"}}' });
    expect(syncStore(folder.path).read().mode).toBe('off');
  });

  it("commits the desk's changed files and nothing else, whatever is staged", async () => {
    using repo = repository();
    writeFiles(repo.cwd, { 'sales/견적 [1].md': 'new', 'other.txt': 'two' });
    repo.git('add', 'other.txt');
    await repo.sync();
    expect(repo.git('show', '--name-only', '--format=')).toBe(
      'sales/HANDOFF.md\nsales/견적 [1].md',
    );
    expect(repo.git('status', '--porcelain')).toBe('M  other.txt');
    expect(await repo.sync()).toEqual([]);
    expect(repo.git('rev-list', '--count', 'origin/main..')).toBe('1');
  });

  it("pushes its own commits, but never someone else's", async () => {
    using repo = repository();
    await repo.sync({ push: true });
    const pushed = repo.git('rev-parse', 'HEAD');
    repo.git('commit', '--allow-empty', '-m', 'Private');
    await expect(repo.sync({ push: true })).rejects.toThrow(/other unpushed commits/);
    expect(repo.remoteHead()).toBe(pushed);
  });

  it('does not push a commit of its own that was amended', async () => {
    using repo = repository();
    const pushed = repo.remoteHead();
    await repo.sync();
    writeFiles(repo.cwd, { 'other.txt': 'private' });
    repo.git('commit', '--all', '--amend', '--no-edit');
    await expect(repo.sync({ push: true })).rejects.toThrow(/other unpushed commits/);
    expect(repo.remoteHead()).toBe(pushed);
  });

  it('pushes a commit of its own that was rebased', async () => {
    using repo = repository();
    writeFiles(repo.cwd, { 'other.txt': 'theirs' });
    repo.git('commit', '-m', 'Theirs', 'other.txt');
    repo.git('push');
    repo.git('reset', '--keep', 'HEAD~');
    await repo.sync();
    repo.git('pull', '--rebase');
    await repo.sync({ push: true });
    expect(repo.remoteHead()).toBe(repo.git('rev-parse', 'HEAD'));
  });

  it('takes its commit back if a hook stages more, and does not go round the hook', async () => {
    using repo = repository();
    const before = repo.remoteHead();
    writeFiles(repo.cwd, {
      'other.txt': 'private',
      'sales/new.md': 'new',
      '.git/hooks/pre-commit': '#!/bin/sh\ngit add -u\n',
    });
    chmodSync(path.join(repo.cwd, '.git/hooks/pre-commit'), 0o755);
    await expect(repo.sync({ push: true })).rejects.toThrow(/hook adds files/);
    expect([repo.git('rev-parse', 'HEAD'), repo.remoteHead()]).toEqual([before, before]);
    expect(repo.git('diff', '--name-only')).toBe('other.txt\nsales/HANDOFF.md');
    expect(repo.git('diff', '--name-only', '--cached')).toBe('');
  });

  it('knows a commit of its own whose end it did not see', async () => {
    using repo = repository();
    writeFiles(repo.cwd, { '.git/hooks/post-commit': '#!/bin/sh\nkill -9 $PPID\n' });
    chmodSync(path.join(repo.cwd, '.git/hooks/post-commit'), 0o755);
    await expect(repo.sync({ push: true })).rejects.toThrow('git commit failed');
    expect(repo.git('rev-list', '--count', 'origin/main..')).toBe('1');
    await repo.sync({ push: true });
    expect(repo.remoteHead()).toBe(repo.git('rev-parse', 'HEAD'));
  });

  it('does not push to a branch of another name', async () => {
    using repo = repository();
    const pushed = repo.remoteHead();
    repo.git('checkout', '-b', 'exp', '--track', 'origin/main');
    await expect(repo.sync({ push: true })).rejects.toThrow('exp follows origin/main');
    expect(repo.remoteHead()).toBe(pushed);
  });

  it('never forces, even where the configuration would', async () => {
    using repo = repository();
    repo.git('commit', '--allow-empty', '-m', 'Theirs');
    repo.git('push');
    const theirs = repo.remoteHead();
    repo.git('reset', '--soft', 'HEAD~');
    repo.git('config', 'remote.origin.push', '+refs/heads/*:refs/heads/*');
    await expect(repo.sync({ push: true })).rejects.toThrow(/newer commits/);
    expect(repo.remoteHead()).toBe(theirs);
  });

  it.each([
    ['a lock', { '.git/index.lock': '' }, /holds a lock/],
    ['a merge', { '.git/MERGE_HEAD': '' }, /unfinished/],
  ])('names %s as the cause', async (_, files, cause) => {
    using repo = repository();
    writeFiles(repo.cwd, files);
    await expect(repo.sync()).rejects.toThrow(cause);
  });

  it('keeps the commit when the remote is out of reach', async () => {
    using repo = repository();
    repo.git('remote', 'set-url', 'origin', '../gone');
    await expect(repo.sync({ push: true })).rejects.toThrow(/cannot be reached/);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  it('stops a git that hangs', async () => {
    using repo = repository();
    writeFiles(repo.cwd, {
      hang: '',
      '.git/hooks/pre-commit': '#!/bin/sh\nwhile [ -e hang ]; do sleep 0.1; done; exit 1\n',
    });
    chmodSync(path.join(repo.cwd, '.git/hooks/pre-commit'), 0o755);
    await expect(repo.sync({ limitMs: 1000 })).rejects.toThrow(/did not finish in 1 seconds/);
    // On Windows the hook outlives git, and its folder cannot be removed until it ends.
    rmSync(path.join(repo.cwd, 'hang'));
  });
});
