import path from 'node:path';
import { stampOf, type KnownEdit } from '../../base/known-edits';
import { folded } from '../../base/path-patterns';
import type { Heading, Step } from './change';
import type { Edit } from './scan';
import type { Activity } from './under-way';

type Attribution = { changes: Heading[] } & Pick<Step, 'isUncertain' | 'isLikely' | 'basis'>;

interface Evidence {
  /** All that has run since the file was last looked at. */
  activities: readonly Activity[];
  ownersOf(file: string): readonly string[];
  knownEditsOf(file: string): readonly KnownEdit[];
  /** When the file was last written, or else now. */
  at: number;
}

/** While a command runs for longer, the user may well edit a file in some other program. */
const briefMs = 60_000;

/**
 * Which changes an edit belongs to: none if it is the user's, and several if it is not known whose.
 * Any program may save a file at any time, so that a call ran just then is no proof.
 */
export function attribute(edit: Edit, evidence: Evidence): Attribution {
  const { file } = edit;
  const possible = evidence.activities.filter((activity) =>
    activity.isExact ? names(activity, file) : activity.roots.some((root) => holds(root, file)),
  );
  const byOffice = possible.find(({ isByOffice }) => isByOffice);
  if (byOffice) return { changes: [byOffice.change] };
  const since = Math.min(...possible.map((activity) => activity.since));
  const known = possible.length > 0 ? knownShare(edit, evidence.knownEditsOf(file), since) : 'all';
  if (known === 'all') return { changes: [] };

  const isBrief = (activity: Activity): boolean => evidence.at - activity.since < briefMs;
  const owners = evidence.ownersOf(file);
  // A preview server that was left running must not cast doubt on every later command.
  const recent = possible.filter((one) => one.state === 'running' || isBrief(one));
  const grounds: [Step['basis'], Activity[]][] = [
    ['file-tool', recent.filter((one) => one.isExact)],
    ['named', recent.filter((one) => names(one, file))],
    ['owned', recent.filter((one) => owners.includes(one.change.desk))],
  ];
  const [basis, authors = recent.length > 0 ? recent : possible] =
    grounds.find(([, { length }]) => length > 0) ?? [];
  const changes = [...new Map(authors.map(({ change }) => [change.id, change])).values()];
  const hasRival = changes.length > 1 || known === 'some';
  // What a command names, it has often written long before the process that it left behind ends.
  const isShown = basis === 'named' ? authors.some((one) => one.state !== 'background') : basis;
  if (isShown && !hasRival) return { changes, basis };
  const isLikely = !hasRival && authors.some((one) => one.state === 'running' && isBrief(one));
  return { changes, basis, isUncertain: true, ...(isLikely && { isLikely }) };
}

/** How much of an edit the saves in the editor and Desks' own writes account for. */
function knownShare(
  { before, after }: Edit,
  knownEdits: readonly KnownEdit[],
  since: number,
): 'all' | 'some' | 'none' {
  const [start, end] = [stampOf(before), stampOf(after)];
  const recent = knownEdits.filter(({ at }) => at >= since);
  let reached = start;
  for (const { from, to } of recent) {
    if (from === reached) reached = to;
    if (reached === end && end !== start) return 'all';
  }
  // One that ends where this edit begins was seen at an earlier look.
  return recent.length > 0 && recent.at(-1)?.to !== start ? 'some' : 'none';
}

const indexes = new WeakMap<readonly string[], { own: Set<string>; above: Set<string> }>();

/** An undo can have many thousands of paths. */
function indexOf(paths: readonly string[]): { own: Set<string>; above: Set<string> } {
  let index = indexes.get(paths);
  if (!index) {
    const own = new Set(paths.map(folded));
    index = { own, above: new Set([...own].flatMap(foldersAbove)) };
    indexes.set(paths, index);
  }
  return index;
}

/** Whether a file is one of these paths, or lies below one. */
export function isAmong(paths: readonly string[], file: string): boolean {
  const { own } = indexOf(paths);
  return [folded(file), ...foldersAbove(folded(file))].some((one) => own.has(one));
}

/** A folder on the way to one of its paths counts too, since a write makes that. */
function names({ paths }: Activity, file: string): boolean {
  return isAmong(paths, file) || indexOf(paths).above.has(folded(file));
}

function foldersAbove(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [] : [parent, ...foldersAbove(parent)];
}

/** For real paths. */
export function holds(folder: string, file: string): boolean {
  return file === folder || file.startsWith(path.join(folder, path.sep));
}
