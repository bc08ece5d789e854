import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Need } from '../../src/core/needs/need';
import { withRemote } from './remote';

interface Team {
  folder: string;
  home: string;
  desks(...args: string[]): Promise<unknown>;
}

/** Puts the first team's folder on a bare remote, makes the second a clone of it, and turns sync on. */
export async function pairUp<One extends Team>(first: One, second: One) {
  const remote = withRemote(first.folder, first.home);
  remote.git('add', '.');
  remote.commit();
  remote.git('push');
  rmSync(path.join(second.folder, '.keep'));
  remote.git('clone', remote.url, second.folder);

  const [desktop, laptop] = [computer(first, remote.url), computer(second, remote.url)];
  await desktop.desks('sync', 'push', '--name', 'Desktop');
  await laptop.desks('sync', 'push', '--name', 'Laptop');
  await desktop.sync();
  return { desktop, laptop };
}

export type Computer = ReturnType<typeof computer<Team>>;

function computer<One extends Team>(team: One, url: string) {
  const env = { PATH: process.env.PATH, HOME: team.home, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: team.folder, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  git('config', 'user.name', 'Test');
  git('config', 'user.email', 'test@example.invalid');
  const needs = () => team.desks('gate', 'list', '--notices') as Promise<Need[]>;
  const queue = path.join(team.folder, 'queue');
  return Object.assign(team, {
    git,
    needs,
    titles: async () => (await needs()).map(({ title }) => title).join('\n'),
    /** Rejects if the sync does not go through. */
    sync: () => team.desks('sync', 'now'),
    setOnline: (isOnline: boolean) =>
      git('remote', 'set-url', 'origin', isOnline ? url : `${url}-out-of-reach`),
    /** The text of each ticket, by its file's name. */
    board: () =>
      Object.fromEntries(
        readdirSync(queue)
          .filter((name) => name.endsWith('.md'))
          .map((name) => [name, readFileSync(path.join(queue, name), 'utf8')]),
      ),
  });
}
