import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { ModelRequest } from '../../src/agents/claude/scripted/request';
import type { Need } from '../../src/core/needs/need';
import { call } from './office';

/** `worker` has a shell. `writer` owns a folder, a pattern and a handoff. */
export const sandboxTeam = {
  '.claude/agents/worker.md':
    '---\nname: worker\ndescription: Runs things.\ntools: Bash, Read, Write, WebFetch\n---\nWork.\n',
  '.claude/agents/writer.md':
    '---\nname: writer\ndescription: Writes.\ntools: Read, Write\ndesk:\n  handoff: notes/writer.md\n  writes: [articles/**, "data/*.csv"]\n---\nWrite.\n',
  'notes/writer.md': '# Handoff\n',
};

export const bashAllowed = { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}' };

/** A message that has `runsCommands` run these, one after the other. */
const toRun = (...commands: (string | object)[]) => `RUN ${JSON.stringify(commands)}`;

/** Answers with each command's result, as JSON. */
export function runsCommands({ prompt, calls, tools }: ModelRequest) {
  const [, list] = /^RUN (.*)/.exec(prompt) ?? [];
  if (list === undefined || tools.length === 0) return undefined;
  const next = JSON.parse(list)[calls.length];
  if (next) return call('Bash', typeof next === 'string' ? { command: next } : next);
  return JSON.stringify(calls.map(({ text, isError }) => ({ text: text.slice(0, 600), isError })));
}

interface Team {
  folder: string;
  home: string;
  env: NodeJS.ProcessEnv;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  desks(...args: string[]): Promise<any>;
}

/** Has `worker` run the commands, and answers each card with what `choose` gives. */
export async function runAnswering(
  team: Team,
  commands: (string | object)[],
  choose: (need: Need) => 'approve' | 'deny' = () => 'deny',
) {
  const cards: Need[] = [];
  const asked = team.desks('ask', 'worker', toRun(...commands));
  // Each look at a live team starts a process.
  const lookEveryMs = 'agent' in team ? 20 : 1500;
  const isOver = () => Promise.race([asked.then(() => true), delay(lookEveryMs, false)]);
  while (!(await isOver())) {
    for (const need of (await team.desks('gate', 'list')) as Need[]) {
      if (need.kind === 'notice') continue;
      cards.push(need);
      await team.desks('gate', choose(need), need.id);
    }
  }
  const results: { text: string; isError: boolean }[] = JSON.parse((await asked).answer);
  return { cards, results };
}

/** Makes the folder a repository with a remote in the home folder. Gives a way to run git there. */
export function makeRepository({ folder, home, env }: Team) {
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: folder, env, stdio: 'pipe' }).toString().trim();
  const remote = path.join(home, 'remote.git');
  git('config', '--global', 'user.name', 'Test');
  git('config', '--global', 'user.email', 'test@example.invalid');
  git('init', '-q', '--bare', '-b', 'main', remote);
  git('init', '-q', '-b', 'main');
  git('remote', 'add', 'origin', remote);
  git('add', '-A');
  git('commit', '-qm', 'First');
  git('push', '-q', 'origin', 'main');
  return { git, pushed: () => git('-C', remote, 'log', '--format=%s', 'main').split('\n') };
}
