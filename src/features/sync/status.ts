import { computerId, isElsewhere, type Card } from '../queue';
import { knownStore, nameIn } from './computers';
import { syncStore, type SyncMode } from './setting';

export interface SyncStatus {
  mode: SyncMode;
  /** This computer's name. */
  name: string;
  /** The names of the other computers that sync. */
  others: string[];
  /** The other computer that runs the team, if one does. */
  runningOn?: string;
  /** The tickets that another computer has begun and not ended. */
  elsewhere: { id: string; title: string; file: string; computer: string }[];
  /** Why the last sync did not go through, so that all this may be out of date. */
  trouble?: string;
}

const kinds: Partial<Record<NodeJS.Platform, string>> = { darwin: 'Mac', win32: 'PC' };

/** The host's name is not for a repository to know, unless the user types it. */
export function nameOfThisComputer(folder: string): string {
  const kind = kinds[process.platform] ?? 'Linux';
  return syncStore(folder).read().name ?? `${kind} ${computerId(folder).slice(-4)}`;
}

/** How things stood at the last sync. It reads only files. */
export function syncStatus(folder: string, tickets: readonly Card[]): SyncStatus {
  const { mode, name = '' } = syncStore(folder).read();
  if (mode !== 'push') return { mode, name, others: [], elsewhere: [] };
  const here = computerId(folder);
  const { computers, trouble } = knownStore(folder).read();
  const { names, running } = computers;
  const nameOf = (id: string): string => nameIn(computers, id);
  const runsElsewhere = running && running.on !== here && !running.isStopped;
  return {
    mode,
    name: nameOfThisComputer(folder),
    others: Object.keys(names)
      .filter((id) => id !== here)
      .map(nameOf),
    runningOn: runsElsewhere ? nameOf(running.on) : undefined,
    elsewhere: tickets
      .filter((ticket) => isElsewhere(folder, ticket))
      .map(({ id, title, file, claimedOn = '' }) => ({
        id,
        title,
        file,
        computer: nameOf(claimedOn),
      })),
    trouble,
  };
}
