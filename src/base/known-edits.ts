import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from './errors';
import { namesIn } from './folders';
import { pathHash } from './paths';
import { desksHome, privateMode } from './state';

/*
 * A save in the editor, or Desks' own write to a ticket, may fall while a desk's command runs. Each
 * leaves a note here, from whichever process, so that it is not taken for that command's doing.
 */

export interface KnownEdit {
  at: number;
  /** The file's stamps before and after. */
  from: string;
  to: string;
}

/** The format's version comes first. Lines need no schema library, which every write would then load. */
const noteLine = /^1 (\d+) (\S+) (\S+)\n/gm;
const keptEdits = 50;

/** Tells one state of a file from another, without reading it. */
export function stampOf(stats: Pick<fs.Stats, 'ino' | 'size' | 'mtimeMs'> | undefined): string {
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}` : 'none';
}

/** Call it just before editing the file at this real path, and call what it returns just after. */
export function beginKnownEdit(file: string): () => void {
  const stamp = (): string => stampOf(unlessMissing(() => fs.lstatSync(file)));
  const from = stamp();
  return () => {
    try {
      const edits = [...knownEditsOf(file), { at: Date.now(), from, to: stamp() }];
      fs.mkdirSync(notesFolder(), { recursive: true, mode: 0o700 });
      const text = edits
        .slice(-keptEdits)
        .map((edit) => `1 ${edit.at} ${edit.from} ${edit.to}\n`)
        .join('');
      fs.writeFileSync(notesFile(file), text, { mode: privateMode });
    } catch {
      // The edit is made, and must not be reported as failed for want of a note.
    }
  };
}

/** Oldest first. */
export function knownEditsOf(file: string): KnownEdit[] {
  const notes = notesFile(file);
  if (!fs.existsSync(notes)) return [];
  const text = unlessMissing(() => fs.readFileSync(notes, 'utf8')) ?? '';
  return Array.from(text.matchAll(noteLine), ([, at, from = '', to = '']) => ({
    at: Number(at),
    from,
    to,
  }));
}

export function forgetKnownEdits(before: number): void {
  for (const name of namesIn(notesFolder())) {
    const notes = path.join(notesFolder(), name);
    const at = fs.statSync(notes, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (at < before) fs.rmSync(notes, { force: true });
  }
}

function notesFolder(): string {
  return path.join(desksHome(), 'known-edits');
}

function notesFile(file: string): string {
  return path.join(notesFolder(), pathHash(file));
}
