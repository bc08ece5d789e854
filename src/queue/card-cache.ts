import { lstatSync, readFileSync, type Stats } from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, stateFolder } from '../files/state';
import { formatVersion } from '../files/store';
import { writeText } from '../files/text';
import type { Layout, Listed } from './layout';
import { rowOf, type Card, type Ticket } from './ticket';

/*
 * On a large board, looking at each file takes a fraction of the time that reading it does. So the
 * cards are kept in private state, each with the version of the file that it was read from. Nothing
 * depends on this copy: if it is missing or stale, the files are read.
 */

interface Cache {
  v: number;
  /** All else that decides how a file is read. */
  reader: string;
  entries: [version: string, card: Card][];
}

const worthCachingFrom = 500;
/** Some file systems keep whole seconds, so a file this new could change again unnoticed. */
const settlingMs = 2500;

export function cachedCards(
  layout: Layout,
  files: readonly Listed[],
  read: (file: Listed) => Ticket | undefined,
): Card[] {
  if (files.length < worthCachingFrom) return files.flatMap((listed) => read(listed) ?? []);
  const location = path.join(stateFolder(layout.folder), 'cards.json');
  const reader = [
    DESKS_VERSION,
    layout.root,
    new Date(0).getTimezoneOffset(),
    new Date().getTimezoneOffset(),
  ].join();
  const known = new Map(load(location, reader).map((entry) => [entry[1].file, entry]));
  const settledAt = Date.now() - settlingMs;
  const cards: Card[] = [];
  const entries: Cache['entries'] = [];
  let added = 0;

  for (const listed of files) {
    const stats = statsOf(layout.absolute(listed.file));
    const version = versionOf(stats);
    const entry = known.get(listed.file);
    if (entry?.[0] === version) {
      cards.push(entry[1]);
      entries.push(entry);
      continue;
    }
    const ticket = read(listed);
    if (ticket) cards.push(ticket);
    if (ticket && !ticket.problem && stats?.isFile() && stats.ctimeMs < settledAt) {
      entries.push([version, rowOf(ticket)]);
      added++;
    }
  }
  if (added > files.length / 50) save(location, { v: formatVersion, reader, entries });
  return cards;
}

/** Whatever keeps a file from being looked at is reported when it is read. */
export function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}

/** Changes with every write, even one that puts the modification time back. */
export function versionOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${Math.floor(stats.ctimeMs)}` : '';
}

function load(location: string, reader: string): Cache['entries'] {
  try {
    const cache = JSON.parse(readFileSync(location, 'utf8')) as Cache;
    return cache.v === formatVersion && cache.reader === reader ? cache.entries : [];
  } catch {
    return [];
  }
}

function save(location: string, cache: Cache): void {
  try {
    makePrivateFolder(path.dirname(location));
    writeText(location, JSON.stringify(cache));
  } catch {
    // A full or read-only disk must not keep the board from being listed.
  }
}
