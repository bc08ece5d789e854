import path from 'node:path';
import { statsOf } from '../../../base/paths';
import type { Touch } from '../action';
import { isKnown, listed, pathFrom, unknown } from '../../../base/shell/words';
import { matchesOf, maxMatches, namesIn, wildcard } from './files';

/** Names and patterns of what programs leave behind, and nobody misses. */
export const litter = /^(\*\.(py[co]|o|class|tmp|orig|swp)|\.DS_Store|__pycache__|node_modules)$/;

/** Past this, emptying a folder is judged by the folder alone, which is quicker. */
const manyFiles = 100;

/** What a word touches, with file name patterns filled in from the disk. */
export function touch(cwd: string, word: string, how: Touch['how'], rule: string): Touch[] {
  if (word === listed) return [{ path: undefined, how, rule, isListed: true }];
  const file = pathFrom(cwd, word);
  if (!isKnown(file)) return [guessAt(file, how, rule)];
  const files = wildcard.test(word) ? matchesOf(file) : [];
  if (files.length === 0) return [{ path: file, how, rule }];

  const isRemoval = how === 'remove' || how === 'delete';
  const takesAll = isRemoval && /^\*+(\.\*)?$/.test(path.basename(file));
  const isEmptying = takesAll || (isRemoval && takesMost(file, files));
  if (files.length > (takesAll ? manyFiles : maxMatches)) {
    const start = file.slice(0, file.length - word.length + word.search(wildcard));
    const ofFolder = how === 'write' || how === 'remove' ? 'move' : how;
    const isPartial = isEmptying && how === 'remove';
    return [{ path: path.dirname(`${start}_`), how: isPartial ? 'discard' : ofFolder, rule }];
  }
  // Without `-r`, the folders among them stay.
  const stays = (match: string): boolean =>
    takesAll && how === 'remove' && statsOf(match)?.isDirectory() === true;
  return files.map((match) => ({ path: match, how, rule, empties: isEmptying && !stays(match) }));
}

/** Whether a pattern such as `photos/*.jpg` leaves little or nothing of its folder. */
function takesMost(glob: string, files: readonly string[]): boolean {
  const name = path.basename(glob);
  if (!/^\*\.(?!log$)\w+$/.test(name) || litter.test(name) || files.length < 2) return false;
  const visible = namesIn(path.dirname(files[0] ?? '')).filter((one) => !one.startsWith('.'));
  return files.length * 2 >= visible.length;
}

/** The known parts of `reports/$name.md` tell whose file it is. */
function guessAt(file: string, how: Touch['how'], rule: string): Touch {
  const computed = file.indexOf(unknown);
  if (computed === 0 || /[\\/]\.\.([\\/]|$)/.test(file.slice(computed))) {
    return { path: undefined, how, rule };
  }
  if (how !== 'delete' && how !== 'discard') {
    return { path: file.replaceAll(unknown, '…').replace(/…+/g, '…'), how, rule, isGuess: true };
  }
  // A value may be empty, which makes `rm -r reports/$name` take the whole folder.
  const start = file.slice(0, computed);
  return { path: /[\\/]$/.test(start) ? start : `${start}…`, how: 'discard', rule, isGuess: true };
}
