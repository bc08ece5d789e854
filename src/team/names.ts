import { t } from '@vscode/l10n';
import { distance } from 'fastest-levenshtein';
import { InputError } from '../files/errors';
import type { Desk, Team } from './team';

/**
 * The desk that `name` means, or `undefined`. `asker` is the desk that uses the name, if any: to a
 * desk of a project, a plain name means that project's own desk first.
 */
export function findDesk(team: Team, name: string, asker?: string): Desk | undefined {
  const wanted = name.normalize();
  const inProject = (address: string): Desk | undefined =>
    team.desks.find((desk) => desk.project && fullName(desk) === address);
  const project = asker !== undefined && team.projects.length > 0 && findDesk(team, asker)?.project;
  const own = project ? inProject(`${project}/${wanted}`) : undefined;
  // An override that uses its own plain name means the desk that it overrides.
  if (own && own.name !== asker) return own;
  return team.desks.find((desk) => desk.name.normalize() === wanted) ?? inProject(wanted);
}

function fullName({ project, ownName }: Desk): string {
  return `${project ?? ''}/${ownName}`.normalize();
}

/** Like `findDesk`, but an unknown name is refused, naming the near match. */
export function requireDesk(team: Team, name: string, asker?: string): Desk {
  const desk = findDesk(team, name, asker);
  if (desk) return desk;
  const names = team.desks.map((known) => known.name);
  const near = nearMatch(name, names);
  if (near) throw new InputError(t('There is no desk "{0}". Did you mean "{1}"?', name, near));
  if (names.length === 0) {
    throw new InputError(t('There is no desk "{0}": {1} has no desks yet.', name, team.folder));
  }
  const some = names.slice(0, 30).join(', ');
  throw new InputError(t('There is no desk "{0}". The desks are: {1}.', name, some));
}

/** The candidate that `word` is most likely a slip for. */
export function nearMatch(word: string, candidates: readonly string[]): string | undefined {
  const wanted = folded(word);
  const allowed = Math.max(1, Math.floor(wanted.length / 3));
  const gapTo = (candidate: string): number => {
    const gap = distance(wanted, candidate);
    return wanted.length > 1 && candidate.includes(wanted) ? Math.min(gap, allowed) : gap;
  };
  return candidates
    .map((candidate) => ({ candidate, gap: gapTo(folded(candidate)) }))
    .filter(({ gap }) => gap <= allowed)
    .sort((a, b) => a.gap - b.gap)[0]?.candidate;
}

function folded(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_@-]/g, '');
}

export function chiefOf(team: Team): Desk | undefined {
  const chiefs = team.desks.filter(({ desk }) => desk.role === 'chief');
  return chiefs.find(({ origin }) => origin === 'folder') ?? chiefs[0] ?? findDesk(team, 'chief');
}
