import { readlinkSync, type Stats } from 'node:fs';
import { unlessUnreadable, type Copies } from './copies';
import type { Limits } from './limits';
import { copiedBytesOf, type Seen, type Snapshot, type Update } from './snapshot';
import { isSame, lacksCopy, type Version } from './version';
import { differencesFrom, hasSameStamp, takingTurns, type Difference } from './walk';

/** What happened to one path between two looks, by whoever it was. */
export interface Edit {
  file: string;
  before: Seen | undefined;
  after: Seen | undefined;
}

interface ScanOptions {
  copies: Copies;
  limits: Limits;
  /** Looks only at these paths, and below them. */
  only?: readonly string[] | undefined;
  onProgress?: (done: number, total: number) => void;
}

/** Copies all that differs from the snapshot. The caller records the edits, and then makes the updates. */
export async function scan(
  snapshot: Snapshot,
  { copies, limits, only, onProgress }: ScanOptions,
): Promise<{ edits: Edit[]; updates: Update[] }> {
  const startedAt = Date.now();
  const differences = await differencesFrom(snapshot, limits, only);
  const toCopy = withinLimits(differences, snapshot, limits);
  if (toCopy.size > 0) copies.prepareFor([...toCopy].reduce((sum, one) => sum + sizeOf(one), 0));

  const edits: Edit[] = [];
  const updates: Update[] = [];
  const giveWay = takingTurns();
  for (const [done, difference] of differences.entries()) {
    await giveWay();
    onProgress?.(done, differences.length);
    const { file, was, stats, skipped, isUnchanged } = difference;
    const version = stats && (await versionOf(file, stats, toCopy.has(difference) && copies));
    const seen = stats && version && { version, ...timesOf(stats, startedAt), skipped };
    const isUncopiedAsBefore = lacksCopy(was?.version) && was && stats && hasSameStamp(was, stats);
    if (!isUncopiedAsBefore || !lacksCopy(version)) updates.push([file, seen ?? null]);
    if (isUnchanged || isUncopiedAsBefore || isSame(was?.version, version)) continue;
    edits.push({ file, before: was, after: seen });
  }
  return { edits, updates };
}

/** The files to copy: the smallest first, for as long as the folder stays within its limit. */
function withinLimits(
  differences: readonly Difference[],
  snapshot: Snapshot,
  limits: Limits,
): Set<Difference> {
  let total = differences.reduce((sum, { was }) => sum - copiedBytesOf(was), snapshot.copiedBytes);
  return new Set(
    differences
      .filter(({ stats }) => stats?.isFile() && stats.size <= limits.fileBytes)
      .sort((a, b) => sizeOf(a) - sizeOf(b))
      .filter((one) => (total += sizeOf(one)) <= limits.folderBytes),
  );
}

function sizeOf({ stats }: Difference): number {
  return stats?.size ?? 0;
}

async function versionOf(
  file: string,
  stats: Stats,
  copies: Copies | false,
): Promise<Version | undefined> {
  if (stats.isDirectory()) return { kind: 'folder' };
  if (stats.isSymbolicLink()) {
    const target = unlessUnreadable(() => readlinkSync(file));
    return target === undefined ? undefined : { kind: 'link', target };
  }
  const copy = copies ? await copies.add(file, stats.size) : undefined;
  return { kind: 'file', size: stats.size, mode: stats.mode & 0o7777, ...copy };
}

/** File systems keep times to a tick of the clock, and FAT and HFS+ to a second or two. */
function timesOf(
  { ino, size, mtimeMs, ctimeMs }: Stats,
  seenAt: number,
): Omit<Seen, 'version' | 'skipped'> {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 20;
  return { ino, size, mtimeMs, ctimeMs: seenAt - ctimeMs > tickMs ? ctimeMs : undefined };
}
