import path from 'node:path';
import { chiefOf, findDesk } from '../../core/team/names';
import type { Project } from '../../core/team/projects';
import type { Desk, Team } from '../../core/team/team';

/** Where a copy of `desk` would take its place: the team's folder if it is inherited, and projects. */
export function overrideFolders(team: Team, desk: Desk): Project[] {
  if (desk.project) return [];
  const here =
    desk.origin === 'folder' ? [] : [{ name: path.basename(team.folder), path: team.folder }];
  if (desk.desk.role === 'gatekeeper' || desk === chiefOf(team)) return here;
  return [...here, ...team.projects.filter(({ name }) => !findDesk(team, `${name}/${desk.name}`))];
}

/** Whether it is defined above the team's folder, where other folders get it too. */
export function isInherited({ origin }: Desk): boolean {
  return origin !== 'folder' && origin !== 'project';
}
