import { findKeys, maskKeysIn } from '../../base/keys';
import { loadTeam, type Team } from '../../core/team/team';
import { knownKeys } from './values';

/** Masks the keys in a text, or in all the texts of plain data. */
export type Mask = <Data>(data: Data) => Data;

/** A place that holds what looks like a key. */
export interface KeyInFile {
  file: string;
  line: number;
  kind: string;
}

/** Knows keys by their look, and by the values of what the desks list as those are now. */
export function maskFor(team: Team | string): Mask {
  const known = knownKeys(typeof team === 'string' ? loadTeam(team) : team);
  return (data) => maskKeysIn(data, known);
}

/** For what is about to leave the machine: gives the first key in each file that has one. */
export function keysInFiles(
  team: Team | string,
  files: Iterable<{ file: string; text: string }>,
): KeyInFile[] {
  const known = knownKeys(typeof team === 'string' ? loadTeam(team) : team);
  return [...files].flatMap(({ file, text }) => {
    const [first] = findKeys(text, known, file);
    if (!first) return [];
    return { file, line: text.slice(0, first.start).split('\n').length, kind: first.kind };
  });
}
