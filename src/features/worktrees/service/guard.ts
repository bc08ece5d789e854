import path from 'node:path';
import { isInside } from '../../../base/paths';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import { ownFilesOf } from '../../handoff';
import { liveBoardOf } from '../../queue';
import type { StaysInTeam } from '../gather';
import { outsideText, staleCopyText } from '../prompts';
import type { Worktrees } from './worktrees';

/** The queue and the desks' memory are the whole team's, and are always those in its folder. */
export function staysInTeam(office: Office): StaysInTeam {
  const { folder, team } = office;
  const { layout } = liveBoardOf(office);
  const memory = team.desks.flatMap((desk) => ownFilesOf(folder, desk));
  const places = layout ? [layout.absolute(layout.root), ...memory] : memory;
  return (file) => places.some((place) => isInside(place, file));
}

/** Sends each write of work in a worktree to the right one of a file's two copies. */
export function guardWrites(office: Office, worktrees: Worktrees): void {
  const { paths } = worktrees;
  office.guards.add('scope', (call, { desk, folder }) => {
    const worktree = worktrees.around(folder);
    const files = worktree ? changesIn(office).writesOf(call, desk.name) : [];
    if (!worktree || files.length === 0) return undefined;
    const stays = staysInTeam(office);
    const top = path.resolve(office.folder, worktree.repository);
    for (const file of files) {
      const original = paths.originalOf(file);
      if (original !== file && stays(original)) {
        return { decision: 'deny', reason: staleCopyText(file, original) };
      }
      if (original === file && isInside(top, file) && !stays(file)) {
        return { decision: 'deny', reason: outsideText(file, paths.copyOf(file, worktree.name)) };
      }
    }
    return undefined;
  });
}
