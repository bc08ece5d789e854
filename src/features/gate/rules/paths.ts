import path from 'node:path';
import type { Listing } from '../../../base/shell/listing';
import { isKnown, listed, pathFrom, unknown } from '../../../base/shell/words';
import { removes, type FileEffect } from '../action';
import { matchesOf, maxMatches, wildcard } from './files';

type How = FileEffect['how'];

/** The effect on the files that a word names, with patterns filled in from the disk. */
export function effectsOnWord(cwd: string, word: string, how: How, rule: string): FileEffect[] {
  if (word === listed) return [{ path: undefined, how, rule, isListed: true }];
  const file = pathFrom(cwd, word);
  if (!isKnown(file)) return [effectOnComputed(file, how, rule)];
  const files = wildcard.test(word) ? matchesOf(file) : [];
  if (files.length === 0) return [{ path: file, how, rule }];
  if (files.length <= maxMatches) return files.map((match) => ({ path: match, how, rule }));

  const start = file.slice(0, file.length - word.length + word.search(wildcard));
  return [{ path: path.dirname(`${start}_`), how: removes(how) ? 'discard' : 'move', rule }];
}

/** The effect on each file that `find` lists, told by the folders that it searches. */
export function effectsOnListing(
  { cwd, roots, names }: Listing,
  how: How,
  rule: string,
): FileEffect[] {
  return roots
    .flatMap((root) => effectsOnWord(cwd, root, removes(how) ? 'discard' : 'edit', rule))
    .map((effect) => (names.length > 0 && names.every(isKnown) ? { ...effect, names } : effect));
}

/** The known parts of `reports/$name.md` tell whose file it is. */
function effectOnComputed(file: string, how: How, rule: string): FileEffect {
  const computed = file.indexOf(unknown);
  if (computed === 0 || /[\\/]\.\.([\\/]|$)/.test(file.slice(computed))) {
    return { path: undefined, how, rule };
  }
  if (how !== 'delete' && how !== 'discard') {
    return { path: file.replaceAll(unknown, '…').replace(/…+/g, '…'), how, rule, isComputed: true };
  }
  // A value may be empty, which makes `rm -r reports/$name` take the whole folder.
  const start = file.slice(0, computed);
  return {
    path: /[\\/]$/.test(start) ? start : `${start}…`,
    how: 'discard',
    rule,
    isComputed: true,
  };
}
