import { hookVariable } from '../../../agents';
import type { Invocation } from '../../../cli/invocation';
import { callerName } from '../../../core/operation';
import { findDesk } from '../../../core/team/names';
import { loadTeam } from '../../../core/team/team';
import { stoppedByDesks } from '../commit-block';
import { addressOf } from '../git';
import { clearPush } from '../operations';
import { serveGit, type Push } from '../remote-helper';

/** Takes a push from git inside a desk's process to the gate, and on to the remote if it may go. */
export function carryPushes(cli: Invocation, url: string): Promise<void> {
  return serveGit(url, async (push) => {
    const choices = process.env[hookVariable] ? await hookChoices(cli) : [];
    // Settled without the office, which may be closing when a SessionEnd hook runs.
    if (choices.some((choice) => choice !== 'allow'))
      return `${stoppedByDesks} the push of this hook.`;
    return choices.length > 0 && !push.isForced ? undefined : askOffice(cli, push);
  });
}

async function hookChoices({ folder, caller }: Invocation): Promise<(string | undefined)[]> {
  const { pushingHooks } = await import('../pushing-hooks');
  const desk = findDesk(loadTeam(folder), callerName(caller));
  return desk ? pushingHooks(folder, desk).map(({ choice }) => choice) : [];
}

async function askOffice(cli: Invocation, { url, ...push }: Push): Promise<string | undefined> {
  const repository = process.cwd();
  const answer = await cli.callIfOpen(clearPush, {
    ...push,
    address: addressOf(url, repository),
    repository,
  });
  return answer
    ? answer.refusal
    : 'The office of Desks cannot be reached, so nobody can approve this push. From inside a sandbox, run "git push" as a command of its own.';
}
