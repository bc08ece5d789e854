import path from 'node:path';
import type { Touch } from '../action';
import { isKnown, listed, pathFrom, unknown } from '../shell/words';
import { matchesOf, maxMatches, namesIn, statsOf, wildcard } from './files';

/** Names and patterns of what programs leave behind, and nobody misses. */
export const litter =
  /^(\*\.(py[co]|o|class|tmp|orig|swp|log)|\.DS_Store|__pycache__|node_modules)$/;

/** What a word touches, with file name patterns filled in from the disk. */
export function touch(cwd: string, word: string, how: Touch['how'], rule: string): Touch[] {
  if (word === listed) return [{ path: undefined, how, rule, isListed: true }];
  const file = pathFrom(cwd, word);
  if (!isKnown(file)) return [guessAt(file, how, rule)];
  const files = wildcard.test(word) ? matchesOf(file) : [];
  if (files.length === 0) return [{ path: file, how, rule }];

  const isEmptying = (how === 'remove' || how === 'delete') && takesMost(file, files);
  if (files.length > maxMatches) {
    const start = file.slice(0, file.length - word.length + word.search(wildcard));
    const ofFolder = how === 'write' || how === 'remove' ? 'move' : how;
    return [{ path: path.dirname(`${start}_`), how: isEmptying ? 'delete' : ofFolder, rule }];
  }
  return files.map((match) => {
    // Without `-r`, the folders among them stay.
    const goes = isEmptying && (how === 'delete' || !statsOf(match)?.isDirectory());
    return { path: match, how, rule, ...(goes && { empties: path.dirname(match) }) };
  });
}

/** Whether a pattern such as `photos/*` or `photos/*.jpg` leaves little or nothing of its folder. */
function takesMost(glob: string, files: readonly string[]): boolean {
  const name = path.basename(glob);
  if (/^\*+(\.\*)?$/.test(name)) return true;
  if (!/^\*\.\w+$/.test(name) || litter.test(name) || files.length < 2) return false;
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
    return { path: file.replaceAll(unknown, '…'), how, rule, isGuess: true };
  }
  // A value may be empty, which makes `rm -r reports/$name` take the whole folder.
  return { path: file.slice(0, computed), how: 'discard', rule, isGuess: true };
}
