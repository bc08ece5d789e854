import { t } from '@vscode/l10n';
import { hasTool, ownToolPrefix } from '../../agents';
import { dayOf } from '../../base/day';
import { InputError } from '../../base/errors';
import { stateFolder } from '../../base/state';
import { requireDesk } from '../../core/team/names';
import { startedStore } from '../../core/team/started';
import type { Desk, Team } from '../../core/team/team';
import { trustStore } from '../../core/team/trust';
import { FilePatterns } from './file-patterns';
import { jobAbilities, type Job, type Obstacles } from './job';
import { outputFileOf, refuseOwnedOutput } from './output';
import { hasTriggers } from './triggers';

type Plan = Pick<Job, 'desk' | 'tools' | 'output' | 'ticket' | 'on'>;

/** The obstacles with which no run can begin, and which only a change to the job mends. */
export function faultsOf(team: Team, name: string, job: Plan): Record<string, string> {
  const { output } = job;
  const desk = refusalOf(() => requireDesk(team, job.desk));
  if (desk !== undefined) return { desk };
  if (output === undefined) return {};
  const fault = refusalOf(() =>
    refuseOwnedOutput(team, {
      name,
      desk: requireDesk(team, job.desk).name,
      outputFile: outputFileOf(team.folder, output, dayOf(Date.now())),
    }),
  );
  return fault === undefined ? {} : { output: fault };
}

export function obstaclesOf(team: Team, name: string, job: Plan): Obstacles {
  const found: Obstacles = faultsOf(team, name, job);
  const runsDesk = found.desk === undefined && job.ticket === undefined;
  const lacking = runsDesk ? toolsLacking(requireDesk(team, job.desk), job.tools) : [];
  if (lacking.length > 0) {
    const tools = lacking.join(', ');
    found.tools = t('{0} does not have {1}, so the job cannot use it either.', job.desk, tools);
  }
  const missing = new FilePatterns(team.folder, job.on?.files ?? []).missingFolders();
  if (missing.length > 0) {
    found.files = t(
      'There is no folder {0} yet. Create it, or check its name.',
      missing.join(', '),
    );
  }
  if ((job.output ?? job.ticket) !== undefined && !trustStore(team.folder).read().trusted) {
    found.trust = t('A job writes a file or adds a ticket only in a folder that you trust.');
  }
  if (hasTriggers(job.on) && !startedStore(stateFolder(team.folder)).read().started) {
    found.team = t('The team is stopped. A job runs by itself only while it is started.');
  }
  return found;
}

/** A desk that has one of the tools for an ability can do without the others. */
function toolsLacking(desk: Desk, rules: string[]): string[] {
  const has = (rule: string): boolean =>
    hasTool(rule.startsWith(ownToolPrefix) ? { ...desk, tools: undefined } : desk, rule) ||
    // The rule may name a whole server, of which the desk has some tools.
    (desk.tools ?? []).some((tool) => tool.startsWith(`${rule.replace(/__\*$/, '')}__`));
  const standIns = (rule: string): string[] =>
    Object.values(jobAbilities).find((tools) => tools.includes(rule)) ?? [rule];
  return rules
    .filter((rule) => !standIns(rule).some((one) => rules.includes(one) && has(one)))
    .map((rule) => rule.replace(/\(.*/s, ''));
}

function refusalOf(attempt: () => unknown): string | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
