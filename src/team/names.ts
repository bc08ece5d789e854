import { t } from '@vscode/l10n';
import { distance } from 'fastest-levenshtein';
import { InputError } from '../files/errors';
import type { Desk, Team } from './team';

/** The desk that `name` means, or `undefined`. `asker` is the desk that uses the name, if any. */
export function findDesk(team: Team, name: string, asker?: string): Desk | undefined {
  void asker;
  const wanted = name.normalize();
  return team.desks.find((desk) => desk.name.normalize() === wanted);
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
  return team.desks.find(({ desk }) => desk.role === 'chief') ?? findDesk(team, 'chief');
}
