import { lstatSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { askGit } from '../../base/git';
import { findKeys, type KnownKey } from '../../base/keys';
import { shownPath } from '../../base/paths';
import { mebibyte, readLossyText } from '../../base/text';
import { loadTeam } from '../../core/team/team';
import { knownKeys } from './values';

/** The most that GitHub takes. */
const maxFileBytes = 100 * mebibyte;

/** Stops a commit of these files, given by absolute paths, if it would add what looks like a key. */
export async function refuseNewKeys(folder: string, files: readonly string[]): Promise<void> {
  const places = await newKeysIn(folder, files);
  if (places.length === 0) return;
  throw new Refusal(
    t(
      'Nothing was committed, as this looks like a key: {0}. Take it out, or commit the file yourself if it may be shared.',
      places.join(', '),
    ),
  );
}

/** Each file's first key that its last commit does not have, as `path:line (kind)`. */
export async function newKeysIn(folder: string, files: readonly string[]): Promise<string[]> {
  const known = files.length > 0 ? knownKeys(loadTeam(folder)) : [];
  const places = [];
  for (const file of files) {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    // Git stores a link as a link, and nothing for a file that is gone.
    if (!stats?.isFile() || stats.size > maxFileBytes) continue;
    const text = readLossyText(file, maxFileBytes) ?? '';
    const found = findKeys(text, known, file);
    if (found.length === 0) continue;
    const committed = await askGit(path.dirname(file), ['show', `HEAD:./${path.basename(file)}`]);
    const key = found.find(({ start, end }) => !committed?.includes(text.slice(start, end)));
    if (!key) continue;
    const line = text.slice(0, key.start).split('\n').length;
    places.push(`${shownPath(folder, file)}:${line} (${key.kind})`);
  }
  return places;
}

/**
 * The files to which these commits add a key, as `path (kind)`, even if a later one takes it out
 * again. `range` is for `git log`.
 */
export async function keysInCommits(
  folder: string,
  repository: string,
  range: readonly string[],
): Promise<string[]> {
  const patches = await askGit(repository, [
    ...['-c', 'core.quotePath=false', 'log', '--format=', '--cc', '-U0', '--dst-prefix=b/'],
    ...['--no-color', '--no-ext-diff', '--no-textconv', '--no-show-signature', ...range],
  ]);
  if (patches === undefined) return [t('These commits could not be searched for keys.')];
  const known = knownKeys(loadTeam(folder));
  return [...new Set(patches.split(/^diff --/m).flatMap((patch) => keyAddedBy(patch, known)))];
}

function keyAddedBy(patch: string, known: readonly KnownKey[]): string[] {
  const [header = '', ...added] = patch.split('\n').filter((line) => /^ ?\+/.test(line));
  const file = header.replace(/^\+{3} "?b\/|"?\t?$/g, '');
  // A merge's lines have a column for each parent.
  const columns = patch.startsWith('cc') ? 2 : 1;
  const [key] = findKeys(added.map((line) => line.slice(columns)).join('\n'), known, file);
  return key ? [`${file} (${key.kind})`] : [];
}
