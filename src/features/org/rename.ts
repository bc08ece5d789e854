import { existsSync, renameSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { FieldError, writing } from '../../base/errors';
import { shownPath } from '../../base/paths';
import { editText } from '../../base/text';
import { isUnsaved, UnsavedError } from '../../base/unsaved';
import type { Office } from '../../core/office/office';
import { perform, user } from '../../core/operation';
import { configFile } from '../../core/team/config';
import { chiefOf, findDesk, requireDesk } from '../../core/team/names';
import type { Desk, Team } from '../../core/team/team';
import { decideTriggers, editJob, fingerprintOf, listJobs } from '../job';
import { updateTicket } from '../queue';
import { filesMovedWith, moveDesk, requireWritable, ticketsOf } from '../renames';
import { fileNameOf, withDeskName } from './draft';
import { editDesk, whyNameIsUnusable } from './operations/define';
import { isInherited } from './override';
import { withSettings } from './settings';

/** Gives a desk another name, brings along all that went by the old one, and tells its new address. */
export async function rename(office: Office, address: string, name: string): Promise<string> {
  const { folder, operations } = office;
  const call = { folder, caller: user };
  const team = office.reloadTeam();
  const desk = requireDesk(team, address);
  if (name === desk.ownName) return desk.name;
  const fault = whyNotRenamed(team, desk, name);
  if (fault) throw new FieldError({ name: fault });
  const isMeant = (written = '', asker?: string): boolean =>
    findDesk(team, written, asker) === desk;
  const jobs = (await perform(listJobs, {}, call)).flatMap((listed) =>
    'job' in listed && isMeant(listed.job.desk) ? listed : [],
  );
  const members = team.desks.filter(
    (one) =>
      one !== desk &&
      isMeant(one.desk.reportsTo, one.name) &&
      // An inherited definition serves other teams too, where the old name may still hold.
      (isInherited(desk) || !isInherited(one)),
  );
  // A refusal further on would leave the rename half done.
  const unsaved = [
    ...filesMovedWith(folder, desk),
    ...members.map(({ file }) => file),
    ...(jobs.length > 0 ? [configFile(folder)] : []),
  ].find(isUnsaved);
  if (unsaved !== undefined) throw new UnsavedError(unsaved);
  requireWritable(office.state);

  // A chief may be known as such only by its name.
  const role = chiefOf(team) === desk && desk.desk.role === undefined ? 'chief' : undefined;
  const shown = shownPath(folder, desk.file);
  const reworded = withDeskName(desk.description, desk.ownName, name);
  const description = reworded === desk.description ? undefined : reworded;
  await editText(desk.file, (text = '') => withSettings(text, { name, role, description }, shown));
  const file = renameFile(desk, name);
  const to = office.reloadTeam().desks.find((one) => one.file === file)?.name ?? name;
  await operations.call(moveDesk, { from: desk.name, to }, call);
  office.emit('renamed', desk.name, to);

  // Those that have ended can be reopened, and must then find their desk.
  for (const { file: id } of ticketsOf(folder, desk.name)) {
    await perform(updateTicket, { id, owner: to }, call);
  }
  for (const member of members) {
    await perform(editDesk, { desk: member.name, changes: { reportsTo: to } }, call);
  }
  for (const listed of jobs) {
    const { name: job, triggers = 'waiting' } = listed;
    await perform(editJob, { name: job, changes: { desk: to } }, call);
    if (triggers === 'waiting') continue;
    const fingerprint = fingerprintOf({ ...listed.job, desk: to });
    const decision = { job, approved: triggers === 'approved', fingerprint };
    await operations.call(decideTriggers, decision, call);
  }
  return to;
}

function whyNotRenamed(team: Team, desk: Desk, name: string): string | undefined {
  const namesake = team.files.find(
    (one) => one.file !== desk.file && 'definition' in one && one.definition.name === desk.name,
  );
  if (namesake) {
    return t(
      '{0} defines a desk of this name too, which would take its place. Rename that one first.',
      shownPath(team.folder, namesake.file),
    );
  }
  return whyNameIsUnusable({ ...team, desks: team.desks.filter((one) => one !== desk) }, name);
}

/** A file that was named for the desk goes on being so, and leaves the old name free. */
function renameFile({ file, ownName }: Desk, name: string): string {
  const next = path.join(path.dirname(file), fileNameOf({ name }));
  if (path.basename(file) !== fileNameOf({ name: ownName }) || existsSync(next)) return file;
  writing(next, () => renameSync(file, next));
  return next;
}
