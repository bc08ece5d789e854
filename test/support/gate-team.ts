import { expect } from 'vitest';
import type { Need } from '../../src/core/needs/need';
import { ask } from '../../src/core/exchange/operations';
import { answerNeed, listNeeds } from '../../src/core/needs/operations';
import { agent } from './folder';
import { call, openTeam, type TeamOptions } from './office';
import { withRemote } from './remote';

type Team = Pick<Awaited<ReturnType<typeof openTeam>>, 'folder' | 'home' | 'desks' | 'connect'>;

export const openGatedTeam = (options?: TeamOptions) => withGate(openTeam, options);

/** A team with a local remote, whose user allows Bash. The desk `dev` makes the calls that it is sent. */
export async function withGate<T extends Team>(
  open: (options: TeamOptions) => Promise<T>,
  { files, script, homeFiles, ...options }: TeamOptions = {},
) {
  const team = await open({
    ...options,
    files: { ...agent('dev'), ...files },
    homeFiles: { '.claude/settings.json': '{"permissions": {"allow": ["Bash"]}}', ...homeFiles },
    script: async (request) => {
      const order = /^calls: (.*)/.exec(request.prompt)?.[1];
      if (!order) return script?.(request);
      const next = JSON.parse(order)[request.calls.length];
      return next ? call(next[0], next[1]) : request.calls.map(({ text }) => text).join('\n');
    },
  });
  const remote = withRemote(team.folder, team.home);
  await team.desks('up');
  const office = await team.connect();
  const needs = () => office.call(listNeeds, {});

  /** Has a desk make these calls in turn, and gives their results. */
  const make = async (calls: Call[], to = 'dev') =>
    (await office.call(ask, { to, question: orderOf(calls) })).answer ?? '';

  /** The one thing that waits, once it does. */
  const next = async (kind: Need['kind'] = 'gate') => {
    const waiting = async () => (await needs()).filter((need) => need.kind === kind);
    await expect.poll(waiting, { interval: 5 }).toHaveLength(1);
    return (await waiting())[0]!;
  };

  return {
    ...team,
    remote,
    needs,
    next,
    make,
    bash: (command: string, to?: string) => make([bash(command)], to),
    answer: ({ id }: Need, choice: string, reason?: string) =>
      office.call(answerNeed, { id, choice, reason }),
  };
}

type Call = [tool: string, input: Record<string, unknown>];

export const bash = (command: string): Call => ['Bash', { command }];

export const inSubagent = (calls: Call[]): Call => [
  'Agent',
  {
    description: 'Help',
    subagent_type: 'general-purpose',
    prompt: orderOf(calls),
    run_in_background: false,
  },
];

export const orderOf = (calls: Call[]) => `calls: ${JSON.stringify(calls)}`;

export const factOf = (need: Need, label: string) =>
  need.facts?.find((fact) => fact.label === label)?.text;
