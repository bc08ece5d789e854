import path from 'node:path';
import { t } from '@vscode/l10n';
import { diffArrays } from 'diff';
import * as z from 'zod';
import { Refusal } from '../../base/errors';
import { withLock } from '../../base/lock';
import { pathHash } from '../../base/paths';
import { desksHome } from '../../base/state';
import { Store } from '../../base/store';
import { editText } from '../../base/text';
import { takeFromArchive } from './archive';
import { eolOf, linesOf } from './blocks';
import { countCharacters } from './size';

/** Sizes in characters, and the archive file that was written to or taken from. */
export interface Change {
  before: number;
  after: number;
  archive: string | null;
}

const recordSchema = z.object({
  before: z.string(),
  after: z.string(),
  /** For each line of `after`, the line of `before` that it was, or -1. */
  origins: z.array(z.number()),
  archive: z.string(),
  entry: z.string(),
  /** The desk that did this by rewriting the file, until the user has accepted it. */
  droppedBy: z.string().optional(),
});
const historySchema = z.object({ records: z.array(recordSchema).default([]) });
const maxRecords = 5;
const maxHistoryCharacters = 2_000_000;
export const maxChangedLines = 5000;

export type UndoRecord = z.output<typeof recordSchema>;

/** Kept by the file's real path, so that any window and the CLI can undo what another did. */
function historyOf(file: string): Store<typeof historySchema> {
  const name = `${pathHash(file)}.json`;
  return new Store(path.join(desksHome(), 'distilled', name), historySchema);
}

/** Adds a record, and gives the way to drop it again. The caller holds the handoff's lock. */
export function remember(file: string, record: UndoRecord): () => void {
  const store = historyOf(file);
  const { records } = store.read();
  let room = maxHistoryCharacters - record.before.length;
  const older = records
    .slice(0, maxRecords - 1)
    .filter(({ before }) => (room -= before.length) > 0);
  store.write({ records: [record, ...older] });
  return () => store.write({ records });
}

/** What an undo would take back. */
export function lastRecord(file: string): UndoRecord | undefined {
  return historyOf(file).read().records[0];
}

export function canUndo(file: string): boolean {
  return lastRecord(file) !== undefined;
}

/** The last thing to undo, if a desk did it and the user has yet to say. */
export function unseenDrop(file: string): UndoRecord | undefined {
  const record = lastRecord(file);
  return record?.droppedBy === undefined ? undefined : record;
}

export function acceptDrop(file: string): Promise<unknown> {
  return withHistory(file, () =>
    historyOf(file).update(({ records }) => ({
      records: records.map((record) => ({ ...record, droppedBy: undefined })),
    })),
  );
}

/** One distillation or undo of a file at a time, from its archive to its history. */
export function withHistory<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  return withLock(`distill:${file}`, work);
}

/** Takes back the last distillation. What was written since stays. */
export function undoDistillation(file: string): Promise<Change> {
  return withHistory(file, async () => {
    const store = historyOf(file);
    const [record, ...records] = store.read().records;
    if (!record) throw new Refusal(t('{0} has no distillation to undo.', path.basename(file)));
    let before = 0;
    const text = await editText(file, (current = record.after) => {
      before = countCharacters(current);
      return restored(record, current);
    });
    store.write({ records });
    takeFromArchive(record.archive, record.entry);
    return { before, after: countCharacters(text), archive: record.archive };
  });
}

/** The text before the distillation, with the edits that were made after it. */
function restored({ before, after, origins, archive }: UndoRecord, current: string): string {
  if (current === after || current === before) return before;
  const bare = (line: string): string => line.replace(/^\uFEFF|[\r\n]+$/g, '');
  const now = linesOf(current);
  const changes = diffArrays(linesOf(after).map(bare), now.map(bare), {
    maxEditLength: maxChangedLines,
  });
  // With no line of the result left, the file was replaced, as by a switch of branch.
  if (!changes?.some(({ added, removed, value }) => !added && !removed && value.join(''))) {
    throw new Refusal(
      t('The handoff has changed too much to undo. What left it is in {0}.', archive),
    );
  }

  const eol = eolOf(before);
  const ended = (line: string): string => (/[\r\n]$/.test(line) ? line : line + eol);
  const lines = linesOf(before);
  /** New lines, by the line that they follow. */
  const additions = new Map<number, string>();
  let [at, anchor] = [0, -1];
  for (const { added, removed, value } of changes) {
    if (added) {
      const place = at === origins.length ? lines.length - 1 : anchor;
      additions.set(place, (additions.get(place) ?? '') + value.join(eol) + eol);
      continue;
    }
    for (const origin of origins.slice(at, (at += value.length))) {
      if (origin < 0) continue;
      anchor = origin;
      if (removed) lines[origin] = '';
    }
  }
  const rest = lines.map((line, number) =>
    additions.has(number) ? (line && ended(line)) + (additions.get(number) ?? '') : line,
  );
  return (additions.get(-1) ?? '') + rest.join('');
}
