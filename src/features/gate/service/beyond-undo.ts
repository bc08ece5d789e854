import { existsSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { fieldsOf, repositoryRoot, runGit } from '../../../base/git';
import { realPath } from '../../../base/paths';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Changes } from '../../changes';
import type { Action, Shelving } from '../action';
import { actionOn, type KnownFileEffect } from '../verdict';

/** The effects that would destroy something of which undo has no copy. */
export async function lossesBeyondUndo(
  changes: Changes,
  fileEffects: readonly KnownFileEffect[],
  { folder }: DeskAtWork,
): Promise<Action[]> {
  const harmful = fileEffects.filter(({ how }) => how !== 'make' && how !== 'edit');
  const places = harmful.map(({ file }) => file);
  // Where no copy can be made at all, the call is stopped, and with that reason, when it is recorded.
  const uncovered = await changes.uncoveredAt(places, folder).catch(() => []);
  return uncovered.flatMap((file): Action[] => {
    const effect = existsSync(file) && harmful.find((one) => destroys(one, file));
    return effect ? [actionOn(effect, file, 'delete')] : [];
  });
}

function destroys({ file: place, how, names }: KnownFileEffect, file: string): boolean {
  if (file === place) return true;
  if (!file.startsWith(place + path.sep) || how === 'remove' || how === 'write') return false;
  const isNamed = picomatch(names ?? '*', { dot: true, nocase: true });
  return path
    .relative(place, file)
    .split(path.sep)
    .some((name) => isNamed(name));
}

/** The git commands that would take away uncommitted work that is not the desk's own. */
export async function takingsFromOthers(
  changes: Changes,
  shelvings: readonly Shelving[],
  { desk, folder }: DeskAtWork,
): Promise<Action[]> {
  const actions: Action[] = [];
  for (const shelving of shelvings) {
    const files = await uncommittedIn(shelving);
    if (files && (await changes.areAllBy(desk.name, files, folder))) continue;
    actions.push({ kind: 'shelve', rule: shelving.rule });
  }
  return actions;
}

/** Gives `undefined` where that cannot be known. */
async function uncommittedIn({ cwd, takes, pathspecs }: Shelving): Promise<string[] | undefined> {
  if (cwd === undefined) return undefined;
  const root = repositoryRoot(cwd);
  if (root === undefined) return [];
  const options = {
    tracked: ['--untracked-files=no'],
    untracked: ['--untracked-files=all'],
    ignored: ['--untracked-files=all', '--ignored=matching'],
  }[takes];
  const status = ['status', '--porcelain', '-z', '--no-renames', ...options, '--', ...pathspecs];
  const output = await runGit(cwd, status).catch(() => undefined);
  if (output === undefined) return undefined;
  return fieldsOf(output).map((line) => path.join(realPath(root), line.slice(3)));
}
