import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** Makes `folder` a repository whose `origin` is a local bare one that counts its pushes. */
export function withRemote(folder: string, home: string, url = path.join(home, 'remote.git')) {
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const commit = (...more: string[]) => git('commit', '--allow-empty', '-m', 'Work', ...more);

  writeFileSync(
    path.join(home, '.gitconfig'),
    '[user]\nname = Test\nemail = test@example.invalid\n',
  );
  git('init', '--bare', '-b', 'main', url);
  git('init', '-b', 'main');
  git('remote', 'add', 'origin', url);
  commit();
  git('push', '-u', 'origin', 'main');
  writeFileSync(path.join(url, 'pushes'), '');
  writeFileSync(path.join(url, 'hooks', 'post-receive'), '#!/bin/sh\nprintf . >> pushes\n', {
    mode: 0o755,
  });
  commit();

  return {
    url,
    git,
    commit,
    pushes: () => readFileSync(path.join(url, 'pushes')).length,
    isUpToDate: () => git('rev-parse', 'HEAD') === git('-C', url, 'rev-parse', 'main'),
  };
}
