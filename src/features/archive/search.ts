import { crc32 } from 'node:zlib';
import type { Role } from '../../agents/claude/passages';
import { mebibyte } from '../../base/text';
import { newline, readBlocks } from './blocks';
import type { Kept } from './copy';
import { parseEntry, tab, type Entry } from './entry';
import type { Query } from './query';

export interface Filter {
  role?: Role;
  since?: number;
  until?: number;
  limit: number;
}

export interface Match<Source extends Kept> {
  source: Source;
  entry: Entry;
  /** Where its line starts in the index. */
  position: number;
  /** 0 is best: said rather than from a tool, and the whole phrase rather than scattered words. */
  rank: number;
  /** The same for a record and for its copy in a forked session. */
  likeness: string;
}

/** A desk's call of the search tool holds the very words that it looks for. */
const ownSearch = /^desks: search /;

/** The best matches, and among equals the newest. Memory does not grow with the archive. */
export function findMatches<Source extends Kept>(
  sources: readonly Source[],
  { terms, phrase }: Query,
  { role, since = -Infinity, until = Infinity, limit }: Filter,
): Match<Source>[] {
  const [rarest, ...others] = terms.map((term) => Buffer.from(term)) as [Buffer, ...Buffer[]];
  const whole = Buffer.from(phrase);
  const bestRank = role === undefined ? 0 : rankOf(role, true);
  let best: Match<Source>[] = [];
  let worst: Match<Source> | undefined;
  const settle = (): void => {
    best = distinct(best.sort(compare)).slice(0, limit);
    worst = best[limit - 1];
  };

  for (const source of sources.toSorted((a, b) => b.state.lastAt - a.state.lastAt)) {
    const { copy, state } = source;
    if (state.lastAt < since || (worst?.rank === bestRank && state.lastAt < worst.entry.at)) break;
    for (const { start, bytes } of readBlocks(copy.index, 0, state.indexBytes, mebibyte)) {
      let end = 0;
      for (let found; (found = bytes.indexOf(rarest, end)) >= 0;) {
        const lineStart = bytes.lastIndexOf(newline, found) + 1;
        const textStart = bytes.indexOf(tab, lineStart) + 1;
        end = bytes.indexOf(newline, found) + 1 || bytes.length;
        const text = bytes.subarray(textStart, end);
        if (found < textStart && !text.includes(rarest)) continue;
        if (!others.every((term) => text.includes(term))) continue;
        const entry = parseEntry(bytes.toString('latin1', lineStart, textStart - 1));
        if (entry.at < since || entry.at > until || (role && entry.role !== role)) continue;
        if (entry.role === 'tool' && ownSearch.test(text.toString('latin1', 0, 64))) continue;
        const rank = rankOf(entry.role, others.length === 0 || text.includes(whole));
        const match = { source, entry, position: start + lineStart, rank, likeness: '' };
        if (worst && compare(match, worst) > 0) continue;
        match.likeness = `${entry.at} ${entry.role} ${crc32(text)}`;
        if (best.push(match) > limit + 1000) settle();
      }
    }
    if (best.length >= limit) settle();
  }
  settle();
  return best;
}

function rankOf(role: Role, hasPhrase: boolean): number {
  return (hasPhrase ? 0 : 2) + (role === 'user' || role === 'assistant' ? 0 : 1);
}

function compare(a: Match<Kept>, b: Match<Kept>): number {
  return a.rank - b.rank || b.entry.at - a.entry.at || b.position - a.position;
}

/** A forked session starts with copies of its parent's records, times included. */
function distinct<Found extends Match<Kept>>(matches: Found[]): Found[] {
  const firstSeenIn = new Map<string, Kept>();
  return matches.filter(({ source, likeness }) => {
    if (!firstSeenIn.has(likeness)) firstSeenIn.set(likeness, source);
    return firstSeenIn.get(likeness) === source;
  });
}
