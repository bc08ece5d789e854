import { existsSync } from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../base/folders';
import { forgetKnownEdits } from '../../base/known-edits';
import { rootOfSnapshot, snapshotsFolder } from './snapshot';
import type { Tracker } from './tracker';
import { hashOf } from './version';
import { takingTurns } from './walk';

const dayMs = 24 * 3600 * 1000;

/** The folders of which there is a snapshot. */
export function trackedRoots(state: string): string[] {
  const folder = snapshotsFolder(state);
  const names = namesIn(folder);
  return names.flatMap((name) => rootOfSnapshot(path.join(folder, name)) ?? []);
}

/** Drops the changes that are too old or too many, and each copy that nothing needs any more. */
export function prune(tracker: Tracker, now: number): Promise<void> {
  const { journal, copies, limits } = tracker;
  return tracker.inTurn(async () => {
    const kept = new Set<string>();
    const giveWay = takingTurns();
    for (const root of trackedRoots(tracker.state)) {
      if (!existsSync(root)) tracker.forget(root);
      for (const [, { version }] of tracker.snapshotOf(root).below(root)) {
        const hash = hashOf(version);
        if (hash) kept.add(hash);
      }
    }

    const dropped: string[] = [];
    let bytes = 0;
    for (const { id, at } of journal.find()) {
      await giveWay();
      // The change that passes the limit stays, so the newest always does, however large it is.
      const steps = bytes <= limits.historyBytes ? journal.stepsOf(id) : [];
      if (now - (steps.at(-1)?.at ?? at) > limits.historyDays * dayMs || steps.length === 0) {
        dropped.push(id);
        continue;
      }
      for (const version of steps.flatMap(({ before, after }) => [before, after])) {
        if (version?.kind !== 'file' || !version.hash || kept.has(version.hash)) continue;
        kept.add(version.hash);
        bytes += version.size;
      }
    }
    journal.remove(dropped);
    await copies.removeAllBut(kept);
    forgetKnownEdits(now - limits.historyDays * dayMs);
  });
}
