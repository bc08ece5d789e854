import { t } from '@vscode/l10n';
import { distance } from 'fastest-levenshtein';
import { InputError } from '../../base/errors';
import { searchForm } from '../../base/unicode';
import { apparentChief } from './chief';
import type { Desk, Team } from './team';

/**
 * The desk that `name` means, or `undefined`. `asker` is the desk that uses the name, if any: to a
 * desk of a project, a plain name means that project's own desk first.
 */
export function findDesk(team: Team, name: string, asker?: string): Desk | undefined {
  const addresses = addressesOf(team.desks);
  const at = (address: string): Desk | undefined => addresses.get(address.normalize());
  const project = asker === undefined ? undefined : at(asker)?.project;
  const own = project === undefined ? undefined : at(`${project}/${name}`);
  // An override that uses its own plain name means the desk that it overrides.
  if (own && own.name !== asker) return own;
  return at(name);
}

const addressBooks = new WeakMap<Desk[], Map<string, Desk>>();

/** A project's desk always answers to `project/name`, whether or not it needs the prefix. */
function addressesOf(desks: Desk[]): Map<string, Desk> {
  let book = addressBooks.get(desks);
  if (!book) {
    book = new Map();
    for (const desk of desks) {
      if (desk.project) book.set(`${desk.project}/${desk.ownName}`, desk);
    }
    for (const desk of desks) book.set(desk.name, desk);
    addressBooks.set(desks, book);
  }
  return book;
}

/** Like `findDesk`, but an unknown name is refused, naming the near match. */
export function requireDesk(team: Team, name: string, asker?: string): Desk {
  const desk = findDesk(team, name, asker);
  if (desk) return desk;
  const namesakes = team.desks.filter(({ ownName }) => ownName === name.normalize());
  if (namesakes.length > 1) {
    const choices = namesakes.map((namesake) => namesake.name).join(', ');
    throw new InputError(t('Several projects have a desk "{0}". Say which: {1}.', name, choices));
  }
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
  let best: { candidate: string; gap: number } | undefined;
  for (const candidate of candidates) {
    const other = folded(candidate);
    const isPart = wanted.length > 1 && other.includes(wanted);
    if (!isPart && Math.abs(other.length - wanted.length) > allowed) continue;
    const edits = distance(wanted, other);
    const isSwap = edits === 2 && lettersOf(wanted) === lettersOf(other);
    const gap = Math.min(isSwap ? 1 : edits, isPart ? allowed : Infinity);
    if (gap < (best?.gap ?? allowed + 1)) best = { candidate, gap };
  }
  return best?.candidate;
}

function lettersOf(word: string): string {
  return Array.from(word).sort().join('');
}

function folded(name: string): string {
  if (/^[a-z]*$/i.test(name)) return name.toLowerCase();
  return searchForm(name).replace(/[\s_@-]/g, '');
}

export function chiefOf(team: Team): Desk | undefined {
  const chiefs = team.desks.filter(({ desk }) => desk.role === 'chief');
  const declared = chiefs.find(({ origin }) => origin === 'folder') ?? chiefs[0];
  return declared ?? findDesk(team, 'chief') ?? apparentChief(team.desks);
}
