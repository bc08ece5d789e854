import { execFileSync } from 'node:child_process';
import { call, type Reply, type Script } from '../../src/agents/claude/scripted/model';
import { agent } from './folder';
import { finish, ticketOf } from './queue';

export const isolated = (name: string, more = '') =>
  agent(name, `isolation: worktree\n${more}`.trim());
export const allowBash = { '.claude/settings.local.json': '{"permissions": {"allow": ["Bash"]}}' };
export const run = (command: string) => call('Bash', { command });

/** Does each ticket's steps and finishes it. After a conflict it runs `resolve`, and finishes again. */
export function doing(steps: Record<string, Reply[]>, resolve?: string): Script {
  return (request) => {
    const id = ticketOf(request);
    if (!id) return 'Noted.';
    const { calls } = request;
    const own = [...(steps[id] ?? []), finish(id)];
    if (calls.length < own.length) return own[calls.length]!;
    const last = calls.at(-1)!;
    if (resolve && last.text.includes('files conflict')) return run(resolve);
    return last.tool === 'Bash' ? finish(id) : 'Done.';
  };
}

/** Makes `folder` a repository, with all but the queue committed. Git is not told who the user is. */
export function committed(folder: string, home: string) {
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  const who = ['-c', 'user.name=Owner', '-c', 'user.email=owner@example.invalid'];
  const git = (...args: string[]) =>
    execFileSync('git', [...who, ...args], {
      cwd: folder,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trimEnd();
  git('init', '-b', 'main');
  git('add', '--', '.', ':!queue');
  git('reset', '--', '.claude/settings.local.json');
  git('commit', '-m', 'Begin');
  return git;
}
