import path from 'node:path';
import { resolved } from '../../base/path-patterns';
import { statsOf } from '../../base/paths';
import type { Ownership } from '../../core/team/ownership';
import type { Action, Effects, Kind, Pusher, Shelving, Touch } from './action';
import type { Places } from './places';
import { pushersOf } from './pushers';
import { guardedReached } from './reach';

/** A file that a call would change, by its real path. */
export interface Change {
  file: string;
  owners: string[];
}

/** A touch, with one of the real paths that it stands for. */
export type KnownTouch = Touch & { file: string };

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
      touches: KnownTouch[];
      shelvings: Shelving[];
      /** Whether the call does nothing but its actions, and changes to the desk's own files. */
      isOwnAffair: boolean;
    };

export interface Bounds {
  desk: string;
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
  const touches: KnownTouch[] = [];
  let isOwnAffair = effects.isPlain;
  for (const touch of effects.touches.flatMap((one) => withReached(one, bounds))) {
    if (touch.path === undefined) {
      isOwnAffair = false;
      if (isLoss(touch)) actions.push({ kind: 'delete', rule: touch.rule });
      continue;
    }
    for (const file of realPaths(touch.path)) {
      if (places.isPrivate(file)) return { type: 'refuse', why: 'private', file };
      const owners = ownership.ownersOf(file);
      const isOwn = owners.includes(desk);
      if (touch.how === 'make' && !isOwn && statsOf(file)?.isDirectory()) continue;
      const below = touch.how === 'move' || isLoss(touch) ? ownership.othersBelow(file, desk) : [];
      // What is discarded below a folder is not known, so that is the user's to judge.
      const wronged = !isOwn && owners.length > 0 ? owners : touch.how === 'discard' ? [] : below;
      if (wronged.length > 0) return { type: 'refuse', why: 'owned', file, owners: wronged };

      const isAllOwn = isOwn && below.length === 0;
      const kind = kindOf(touch, file, isAllOwn, places);
      if (kind) actions.push({ kind, rule: touch.rule, ...destinationOf(touch, file, kind) });
      else isOwnAffair &&= isOwn && places.isGrantable(file);
      if (touch.isGuess) isOwnAffair = false;
      else touches.push({ ...touch, file });
      if (touch.how !== 'edit') changes.set(file, { file, owners });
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
    touches,
    shelvings: effects.shelvings,
    isOwnAffair,
  };
}

/** A touch of a folder, with the guarded files below it that it would write. */
function withReached(touch: Touch, { desk, ownership, places }: Bounds): Touch[] {
  const { path: folder, reach, rule } = touch;
  if (folder === undefined || !reach) return [touch];
  const isGuarded = (file: string): boolean => {
    const owners = ownership.ownersOf(file);
    return (owners.length > 0 && !owners.includes(desk)) || places.isSetup(file);
  };
  const guarded = [...ownership.placesOfOthers(desk), ...places.setup];
  const files = guardedReached(resolved(folder), reach, guarded, isGuarded);
  return [touch, ...files.map((file): Touch => ({ path: file, how: 'write', rule }))];
}

function destinationOf(touch: Touch, file: string, kind: Kind): Pick<Action, 'destination'> {
  if (touch.isGuess) return {};
  return { destination: kind === 'delete' && touch.empties ? path.dirname(file) : file };
}

function isLoss({ how, empties }: Touch): boolean {
  return how === 'delete' || how === 'discard' || empties === true;
}

function kindOf(touch: Touch, file: string, isAllOwn: boolean, places: Places): Kind | undefined {
  if (places.isSetup(file)) return 'team';
  if (!isLoss(touch) || isAllOwn || places.isTemporary(file) || places.isRebuilt(file))
    return undefined;
  // `rm -rf` of one file is no more than `rm`.
  const isOneFile = touch.how === 'delete' && !touch.empties && statsOf(file)?.isFile();
  return isOneFile ? undefined : 'delete';
}

/** Programs differ on whether `link/..` follows the link, so both readings count. */
function realPaths(file: string): string[] {
  if (file.includes('\0')) return [];
  return [
    ...new Set([resolved(file), ...(file.includes('..') ? [resolved(path.resolve(file))] : [])]),
  ];
}
