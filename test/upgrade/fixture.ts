// What release 0.1.0 stored, as one file. Its state names and holds absolute paths, so putting it
// in another folder rewrites those as that release would have written them there.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../support/folder';

export const madeIn = '/tmp/desks-0.1.0';
const fixtureFile = path.join(import.meta.dirname, '../fixtures/release-0.1.0.json');

interface Entry {
  name: string;
  mtimeMs: number;
  content: string;
}

const isKept = /^(우리 team\/(?!\.git\/)|home\/state\/|home\/\.claude\/projects\/)/;
/** Copies of the program and notes on the machine, which are made anew at each start. */
const isRemade = /\/(program\/|bin\/|locks\/|versions\.json$)/;
/** These are read by byte offset, so they stay as they are. */
const isVerbatim = /^home\/\.claude\/|\.(gz|index)$/;
const encodingOf = (name: string) => (name.endsWith('.gz') ? 'base64' : 'utf8');

export function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => path.join(folder, name))
    .filter((file) => statSync(file).isFile())
    .sort();
}

export function saveFixture() {
  const entries = filesIn(madeIn)
    .map((file) => ({ file, name: path.relative(madeIn, file) }))
    .filter(({ name }) => isKept.test(name) && !isRemade.test(name))
    .map(({ file, name }) => ({
      name,
      mtimeMs: statSync(file).mtimeMs,
      content: readFileSync(file, encodingOf(name)),
    }));
  writeFileSync(fixtureFile, `${JSON.stringify(entries, undefined, 2)}\n`);
}

/** Writes the workspace and the home into `root`, and gives the time at which they were left. */
export function restoreFixture(root: string) {
  const entries: Entry[] = JSON.parse(readFileSync(fixtureFile, 'utf8'));
  const hashOf = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 12);
  const projectOf = (folder: string) => folder.replace(/[^a-z0-9]/gi, '-');
  const swaps = new Map([[projectOf(madeIn), projectOf(root)]]);
  for (const name of ['우리 team', ...entries.map(({ name }) => name)]) {
    swaps.set(hashOf(`${madeIn}/${name}`), hashOf(path.join(root, name)));
  }
  const swapped = (text: string) =>
    [...swaps].reduce((result, [before, after]) => result.replaceAll(before, after), text);
  const inJson = (file: string) => JSON.stringify(file).slice(1, -1);
  const moved = (text: string) =>
    swapped(text).replace(/\/tmp\/desks-0\.1\.0([^"\\\n]*)/g, (_, rest) =>
      inJson(path.join(root, rest)),
    );

  // The state goes last: it notes the times of other files, which a disk may round.
  const isState = ({ name }: Entry) => Number(name.startsWith('home/state/'));
  for (const entry of entries.toSorted((a, b) => isState(a) - isState(b))) {
    const { name, mtimeMs, content } = entry;
    const text = isVerbatim.test(name) ? content : moved(content);
    const file = path.join(root, swapped(name));
    writeFiles(root, { [swapped(name)]: Buffer.from(text, encodingOf(name)) });
    utimesSync(file, mtimeMs / 1000, mtimeMs / 1000);
    if (!isState(entry)) swaps.set(String(mtimeMs), String(statSync(file).mtimeMs));
  }
  return Math.ceil(Math.max(...entries.map(({ mtimeMs }) => mtimeMs)));
}
