import path from 'node:path';
import { statsOf } from '../../../base/paths';
import type { FileEffect } from '../action';
import { argumentsOf } from '../../../base/shell/manuals';
import type { Arguments } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';
import { isKnown, pathFrom, unknown } from '../../../base/shell/words';
import { isMirroring, remotePath } from './sending';
import { effectsOnWord } from './paths';

/** What `cp`, `mv`, `ln`, `install`, `rsync` and `scp` would change. */
export function copyEffects({ program, args, cwd }: Invocation): FileEffect[] {
  const given = argumentsOf(program, args);
  const isRsync = program === 'rsync';
  if (isRsync && given.has('-n --dry-run --list-only')) return [];
  if (program === 'install' && given.has('-d --directory')) {
    return given.operands.flatMap((folder) => effectsOnWord(cwd, folder, 'make', program));
  }
  const [into] = given.values('-t --target-directory');
  const sources = into === undefined ? given.operands.slice(0, -1) : given.operands;
  const target = into ?? given.operands.at(-1);
  if (target === undefined || sources.length === 0) return [];

  const mirrors = isMirroring(given);
  const moves = program === 'mv' || given.has('--remove-source-files');
  const taken = moves
    ? sources.flatMap((source) => effectsOnWord(cwd, source, 'move', program))
    : [];
  if ((isRsync || program === 'scp') && isKnown(target) && remotePath.test(target)) return taken;

  const isIntoFolder = goesIntoFolder(program, given, pathFrom(cwd, target));
  const written = sources.flatMap((source) =>
    effectsOnWord(cwd, source, 'move', program).flatMap(({ path: model, isComputed }) => {
      const isFolder = model !== undefined && statsOf(model)?.isDirectory() === true;
      const keepsName = (isIntoFolder || (isRsync && isFolder)) && !givesContents(program, source);
      const name = model === undefined || isComputed ? `…${unknown}` : path.basename(model);
      const landing = keepsName ? `${target}/${name}` : target;
      if (mirrors) return effectsOnWord(cwd, landing, 'discard', 'rsync --delete');
      return effectsOnWord(cwd, landing, 'write', program);
    }),
  );
  return [...taken, ...written];
}

function goesIntoFolder(program: string, given: Arguments, target: string): boolean {
  if (!/^(rsync|scp)$/.test(program) && given.has('-T --no-target-directory')) return false;
  return target.endsWith('/') || statsOf(target)?.isDirectory() === true;
}

/** Whether `folder/` stands for what is in the folder. */
function givesContents(program: string, source: string): boolean {
  const isBsdCopy = program === 'cp' && process.platform === 'darwin';
  return (program === 'rsync' || isBsdCopy) && source.endsWith('/');
}
