import type { Office } from '../../../core/office/office';
import { changesIn, hashOf, type Step } from '../../changes';
import { ownFilesOf } from '../keeping';
import { readHandoff } from '../size';

/** A step of a change that altered some desk's handoff or lessons. */
interface Rewrite {
  file: string;
  owner: string;
  before: string;
  after: string;
}

/** By each handoff and lessons file of the team, the desk that it belongs to. */
export function ownersOf({ folder, team }: Office): Map<string, string> {
  return new Map(
    team.desks.flatMap((desk) => ownFilesOf(folder, desk).map((file) => [file, desk.name])),
  );
}

export function rewritesAmong(office: Office, steps: readonly Step[]): Rewrite[] {
  const edits = steps.filter(({ path, before }) => before && /\.(md|markdown)$/i.test(path));
  if (edits.length === 0) return [];
  const { journal, copies } = changesIn(office).tracker;
  const textAt = (hash: string | undefined): string => (hash ? textOf(copies.fileOf(hash)) : '');
  const owners = new Map([...ownersOf(office)].map((entry) => [entry[0].normalize(), entry]));
  return edits.flatMap(({ path, before, after }) => {
    const [file, owner] = owners.get(journal.fileOf(path).normalize()) ?? [];
    if (file === undefined || owner === undefined) return [];
    const now = after?.kind === 'link' ? textOf(file) : textAt(hashOf(after));
    return { file, owner, before: textAt(hashOf(before)), after: now };
  });
}

/** A file that cannot be read gives the desk nothing. */
export function textOf(file: string): string {
  try {
    return readHandoff(file) ?? '';
  } catch {
    return '';
  }
}
