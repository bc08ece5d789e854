import path from 'node:path';
import { folded, isAtOrBelow, resolved } from '../../base/path-patterns';
import { statsOf } from '../../base/paths';
import type { Ownership } from '../../core/team/ownership';
import {
  removes,
  type Action,
  type Effects,
  type Kind,
  type Pusher,
  type Shelving,
  type FileEffect,
} from './action';
import type { Places } from './places';
import { pushersOf } from './pushers';

/** A file that a call would change, by its real path. */
export interface Change {
  file: string;
  owners: string[];
}

/** An effect, with one of the real paths that it stands for. */
export type KnownFileEffect = FileEffect & { file: string };

export type Verdict =
  | { type: 'refuse'; why: 'owned'; file: string; owners: string[] }
  | { type: 'refuse'; why: 'private'; file: string }
  | { type: 'refuse'; why: 'impersonates' }
  | {
      /** `hold` has at least one action; `pass` has none. */
      type: 'hold' | 'pass';
      actions: Action[];
      changes: Change[];
      pushers: Pusher[];
      /** Whether these must wait too depends on the files, and on who changed them. */
      fileEffects: KnownFileEffect[];
      shelvings: Shelving[];
      /** Whether its actions and file effects are all that it does. */
      isPlain: boolean;
      /** Whether the call does nothing but its actions, and changes to the desk's own files. */
      doesNothingElse: boolean;
    };

export interface Bounds {
  desk: string;
  /** The desk's own folder, which undo covers as it does the workspace. */
  folder: string;
  ownership: Ownership;
  places: Places;
}

/** Whether a call may run, must wait at the gate, or may never run. */
export function verdictOn(effects: Effects, bounds: Bounds): Verdict {
  const { desk, ownership, places } = bounds;
  if (effects.impersonates) return { type: 'refuse', why: 'impersonates' };
  const secret = [...new Set(effects.mentions)]
    .flatMap(realPaths)
    .find((file) => places.isPrivate(file));
  if (secret) return { type: 'refuse', why: 'private', file: secret };

  const actions = [...effects.actions];
  const changes = new Map<string, Change>();
  const fileEffects: KnownFileEffect[] = [];
  let doesNothingElse = effects.isPlain;
  for (const effect of effects.fileEffects) {
    if (effect.path === undefined) {
      doesNothingElse = false;
      if (takesFolders(effect)) actions.push({ kind: 'delete', rule: effect.rule });
      continue;
    }
    for (const file of realPaths(effect.path)) {
      if (places.isPrivate(file)) return { type: 'refuse', why: 'private', file };
      const owners = ownership.ownersOf(file);
      const isOwn = owners.includes(desk);
      if (effect.how === 'make' && !isOwn && statsOf(file)?.isDirectory()) continue;
      const below =
        effect.how === 'move' || takesFolders(effect) ? ownership.othersBelow(file, desk) : [];
      // What is discarded below a folder is not known, so that is the user's to judge.
      const wronged = !isOwn && owners.length > 0 ? owners : effect.how === 'discard' ? [] : below;
      if (wronged.length > 0) return { type: 'refuse', why: 'owned', file, owners: wronged };

      const kind = kindOf(effect, file, below.length > 0, bounds);
      if (kind) actions.push(actionOn(effect, file, kind));
      else doesNothingElse &&= isOwn && places.isGrantable(file);
      if (effect.isComputed) doesNothingElse = false;
      else fileEffects.push({ ...effect, file });
      if (effect.how !== 'edit') changes.set(file, { file, owners });
    }
  }

  const distinct = new Map(
    actions.map((action) => [
      JSON.stringify({ ...action, rule: action.destination ?? action.rule }),
      action,
    ]),
  );
  return {
    type: actions.length > 0 ? 'hold' : 'pass',
    actions: [...distinct.values()],
    changes: [...changes.values()],
    pushers: pushersOf(effects),
    fileEffects,
    shelvings: effects.shelvings,
    isPlain:
      effects.isPlain &&
      effects.fileEffects.every((one) => one.path !== undefined && !one.isComputed),
    doesNothingElse,
  };
}

export function actionOn(effect: FileEffect, file: string, kind: Kind): Action {
  const { rule, how, names = [], isComputed } = effect;
  if (isComputed) return { kind, rule };
  const isWrite = kind === 'team' && (how === 'write' || how === 'make');
  return { kind, rule, destination: file, ...(!isWrite && { scope: [rule, ...names].join(' ') }) };
}

function takesFolders({ how, names }: FileEffect): boolean {
  return (how === 'delete' || how === 'discard') && names === undefined;
}

/** A deletion inside the folder can be undone. The guard looks for the files there that have no copy. */
function kindOf(
  effect: FileEffect,
  file: string,
  hasOthersBelow: boolean,
  bounds: Bounds,
): Kind | undefined {
  const { places, folder } = bounds;
  if (places.isSetup(file)) return 'team';
  if (!removes(effect.how) || places.isTemporary(file)) return undefined;
  const isInside = places.isInWorkspace(file) || isAtOrBelow(folded(folder), folded(file));
  const holdsProject = (): boolean =>
    ['.git', '.claude'].some((name) => statsOf(path.join(file, name)));
  return !isInside || (takesFolders(effect) && (hasOthersBelow || holdsProject()))
    ? 'delete'
    : undefined;
}

/** Programs differ on whether `link/..` follows the link, so both readings count. */
function realPaths(file: string): string[] {
  if (file.includes('\0')) return [];
  return [
    ...new Set([resolved(file), ...(file.includes('..') ? [resolved(path.resolve(file))] : [])]),
  ];
}
