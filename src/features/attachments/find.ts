import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { caseless } from '../../base/unicode';
import { nameOf } from './links';

const maxMatches = 8;
/** Each key press searches anew, so a huge folder is searched only near its top. */
const maxEntries = 20_000;

/** The files whose path holds `query`: those with it in their name first, then the nearest. */
export async function findFiles(folder: string, query: string): Promise<string[]> {
  const wanted = caseless(query);
  const byName: string[] = [];
  const byFolder: string[] = [];
  const folders = [''];
  let seen = 0;
  for (const within of folders) {
    if (byName.length >= maxMatches || seen > maxEntries) break;
    const entries = await readdir(path.join(folder, within), { withFileTypes: true }).catch(
      () => [],
    );
    seen += entries.length;
    for (const entry of entries) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      const file = within + entry.name;
      if (entry.isDirectory()) folders.push(`${file}/`);
      else if (entry.isFile() && caseless(file).includes(wanted)) {
        (caseless(nameOf(file)).includes(wanted) ? byName : byFolder).push(file);
      }
    }
  }
  return [...byName, ...byFolder].slice(0, maxMatches);
}
