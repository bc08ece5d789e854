import { readdirSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { statsOf } from '../../base/paths';

const passedOver = new Set(['.git', 'node_modules']);
/** A search of a whole disk must not hold the office up. */
const maxFolders = 20_000;

/** The files at or below a path, nearest first. It follows no links below it. */
export function filesBelow(top: string): string[] {
  if (statsOf(top)?.isFile()) return [top];
  const [folders, files]: [string[], string[]] = [[top], []];
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (entry.isFile()) files.push(path.join(folder, entry.name));
      else if (entry.isDirectory() && !passedOver.has(entry.name) && folders.length < maxFolders) {
        folders.push(path.join(folder, entry.name));
      }
    }
  }
  return files;
}

/** What cannot be listed here cannot be searched by a desk either. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
