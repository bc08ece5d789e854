import { maskKeysIn } from '../../base/keys';
import { loadTeam, type Team } from '../../core/team/team';
import { knownKeys } from './values';

/** Masks the keys in a text, or in all the texts of plain data. */
export type Mask = <Data>(data: Data) => Data;

/** Knows keys by their look, and by the values of what the desks list as those are now. */
export function maskFor(team: Team | string): Mask {
  const known = knownKeys(typeof team === 'string' ? loadTeam(team) : team);
  return (data) => maskKeysIn(data, known);
}
