import { existsSync, renameSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { Refusal, writing } from '../../base/errors';
import { shownPath } from '../../base/paths';
import type { Office } from '../../core/office/office';
import { perform, user } from '../../core/operation';
import { findDesk, requireDesk } from '../../core/team/names';
import type { Desk, Team } from '../../core/team/team';
import { listJobs } from '../job';
import { leadOf } from './chart';
import { editDesk } from './operations/define';
import { isInherited } from './override';

/**
 * Takes a desk off the team, and tells where its definition is kept. Its members go to its lead.
 * The user is then asked about its tickets and handoff, as for any desk that has left.
 */
export async function remove(office: Office, address: string): Promise<string> {
  const { folder } = office;
  const call = { folder, caller: user };
  const team = office.reloadTeam();
  const desk = requireDesk(team, address);
  await refuseIfIrremovable(team, desk);

  const reportsTo = leadOf(team, desk)?.name ?? '';
  for (const member of team.desks) {
    if (leadOf(team, member) !== desk || isInherited(member)) continue;
    await perform(editDesk, { desk: member.name, changes: { reportsTo } }, call);
  }
  await office.roster.desk(desk.name).stop();
  let kept = `${desk.file}.removed`;
  for (let n = 2; existsSync(kept); n++) kept = `${desk.file}.removed-${n}`;
  writing(kept, () => renameSync(desk.file, kept));
  office.reloadTeam();
  return shownPath(folder, kept);
}

/** Throws what stands in the way, so that it can be said before the user is asked to confirm. */
export async function refuseIfIrremovable(team: Team, desk: Desk): Promise<void> {
  const { folder } = team;
  if (isInherited(desk)) {
    const file = shownPath(folder, desk.file);
    throw new Refusal(t('It is defined in {0}, which other folders use too.', file));
  }
  const jobs = (await perform(listJobs, {}, { folder, caller: user }))
    .filter((listed) => 'job' in listed && findDesk(team, listed.job.desk) === desk)
    .map(({ name }) => name);
  if (jobs.length > 0) {
    throw new Refusal(
      t('First give its jobs to another desk, or delete them: {0}', jobs.join(', ')),
    );
  }
}
