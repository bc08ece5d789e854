import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { shownPath, typedPath } from '../../base/paths';
import { mebibyte } from '../../base/text';
import { isUnsaved, UnsavedError } from '../../base/unsaved';
import { holds } from './attribution';
import { byPath, joined, type Heading, type Step } from './change';
import type { Copies } from './copies';
import { merge } from './merge';
import { put, remove, type Content } from './restore';
import type { Seen } from './snapshot';
import type { Tracker } from './tracker';
import { isFileOrLink, isSame, lacksCopy, type Version } from './version';
import { takingTurns } from './walk';

/** Why a file was left as it is. */
type Obstacle = 'edited-since' | 'uncertain' | 'no-copy';

export interface Undone {
  /** The undo's own change, by which it can be undone in turn. */
  id: string;
  /** The files that are as they were before the change, which for some is not to be there. */
  restored: string[];
  /** Those of them that the change had made. */
  removed: string[];
  conflicts: string[];
  /** For each conflict: why, and the new files beside it that hold what the change replaced. */
  kept: { path: string; why: Obstacle; earlier: string[] }[];
}

/** `all` adds the uncertain files, which may hold what the user saved in another program. */
export type UndoScope = 'certain' | 'all';

interface UndoRequest {
  changes: readonly string[];
  /** Files or folders, as typed. A file that is named itself is undone whoever may have changed it. */
  files?: readonly string[] | undefined;
  scope: UndoScope;
}

/** What undo does at one path. */
interface Plan {
  file: string;
  steps: Step[];
  seen: Seen | undefined;
  /** `undefined` is for nothing to be there. */
  outcome: { content: Content | undefined } | 'as-it-is' | Obstacle;
}

const maxMergedBytes = 16 * mebibyte;

export function newChangeId(): string {
  return randomBytes(4).toString('hex');
}

/** Takes changes back, around all later edits. `roots` are the folders in which their files may lie. */
export async function undo(
  tracker: Tracker,
  roots: readonly string[],
  request: UndoRequest,
): Promise<Undone> {
  const { journal, copies } = tracker;
  await tracker.catchUp();
  const undoes = request.changes.map((id) => journal.require(id).id);
  const typed = request.files ?? [];
  const places = typed.map((name) => typedPath(journal.folder, name).normalize());
  const chosen = stepsToUndo(tracker, undoes, typed, places);
  const paths = [...chosen.keys()];
  const unsaved = paths.find(isUnsaved);
  if (unsaved) throw new UnsavedError(shownPath(journal.folder, unsaved));
  const rootOf = (file: string): string => {
    const root = roots.find((one) => holds(one, file) && existsSync(one));
    if (root) return root;
    throw new InputError(t('The working folder of {0} is no longer there.', file));
  };

  const named = new Set(places);
  const change: Heading = { id: newChangeId(), at: Date.now(), desk: 'user', undoes };
  const besides = new Map(
    [...chosen].map(([file, steps]) => [file, namesBeside(file, undoes[0] ?? '', steps)]),
  );
  const activity = await tracker.begin({
    change,
    roots: [...new Set(paths.map(rootOf))],
    paths: [...paths, ...[...besides.values()].flat()],
    isExact: true,
  });
  try {
    // No look may fall between two writes, and take a half-undone file for the present one.
    return await tracker.inTurn(async () => {
      const plans: Plan[] = [];
      const giveWay = takingTurns();
      for (const [file, steps] of chosen) {
        await giveWay();
        const seen = tracker.snapshotOf(rootOf(file)).at(file);
        const isAgreed = request.scope === 'all' || named.has(file.normalize());
        const isSure = isAgreed || !steps.some(({ isUncertain }) => isUncertain);
        const outcome = await outcomeOf(steps, seen?.version, copies);
        const losesNothing =
          (seen === undefined && steps.length === 1) || typeof outcome === 'string';
        plans.push({ file, steps, seen, outcome: isSure || losesNothing ? outcome : 'uncertain' });
      }
      carryOut(plans);
      return { id: change.id, ...(await report(plans, besides, tracker)) };
    });
  } finally {
    await tracker.end(activity);
  }
}

/** By real path, in an order in which a folder comes before what it holds. */
function stepsToUndo(
  { journal }: Tracker,
  ids: readonly string[],
  typed: readonly string[],
  places: readonly string[],
): Map<string, Step[]> {
  const all = ids.flatMap((id) => journal.stepsOf(id));
  const lies = (step: Step, place: string): boolean =>
    holds(place, journal.fileOf(step.path).normalize());
  const stray = places.findIndex((place) => !all.some((step) => lies(step, place)));
  if (stray >= 0) throw new InputError(t('{0} is not part of this change.', typed[stray] ?? ''));
  const wanted = all.filter(
    (step) => !step.isUndone && (places.length === 0 || places.some((place) => lies(step, place))),
  );
  return new Map(
    [...byPath(wanted)]
      .map(([stepPath, steps]) => [journal.fileOf(stepPath), joinedForUndo(steps)] as const)
      .filter(([, steps]) => steps.length > 0)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );
}

/** What an uncertain step left may be someone else's, so the step that replaced it stays one of its own. */
function joinedForUndo(steps: readonly Step[]): Step[] {
  // Such as a background command's temporary file.
  if (steps.every(({ isUncertain }) => isUncertain) && joined(steps).length === 0) return [];
  const runs: Step[][] = [];
  for (const step of steps) {
    const run = runs.at(-1);
    if (run && !run.at(-1)?.isUncertain) run.push(step);
    else runs.push([step]);
  }
  return runs.flatMap(joined);
}

/** Takes the steps back from the last to the first. Where others edited in between, it merges. */
async function outcomeOf(
  steps: readonly Step[],
  current: Version | undefined,
  copies: Copies,
): Promise<Plan['outcome']> {
  if (isSame(current, steps[0]?.before) && steps.length === 1) return 'as-it-is';
  if (lacksCopy(current)) return 'no-copy';
  let reached: Version | Content | undefined = current;
  for (const { before, after } of steps.toReversed()) {
    if (lacksCopy(before)) return 'no-copy';
    if (!isMerged(reached) && (isSame(reached, after) || isSame(reached, before))) {
      reached = before;
      continue;
    }
    const merged = await mergedBack(reached, before, after, copies);
    if (!merged) return 'edited-since';
    reached = merged;
  }
  if (reached === undefined || isMerged(reached)) return { content: reached };
  const content = await contentOf(reached, copies);
  return content ? { content } : 'no-copy';
}

function isMerged(one: Version | Content | undefined): one is Extract<Content, { kind: 'file' }> {
  return one !== undefined && 'source' in one;
}

async function mergedBack(
  current: Version | Content | undefined,
  before: Version | undefined,
  after: Version | undefined,
  copies: Copies,
): Promise<Content | undefined> {
  if (current?.kind !== 'file' || before?.kind !== 'file' || after?.kind !== 'file')
    return undefined;
  const [base, ours, theirs] = await Promise.all(
    [after, current, before].map(async (one) => {
      if (!isMerged(one) && one.size > maxMergedBytes) return undefined;
      const content = isMerged(one) ? one : await contentOf(one, copies);
      if (content?.kind !== 'file') return undefined;
      return typeof content.source === 'string' ? readFileSync(content.source) : content.source;
    }),
  );
  const source = base && ours && theirs && merge(base, ours, theirs);
  const mode = current.mode === after.mode ? before.mode : current.mode;
  return source && { kind: 'file', source, mode };
}

async function contentOf(version: Version, copies: Copies): Promise<Content | undefined> {
  if (version.kind !== 'file') return version;
  const source = version.hash && (await copies.intactFileOf(version.hash));
  return source ? { kind: 'file', source, mode: version.mode } : undefined;
}

/** What is in the way goes first, from the inside out. A plan that cannot be carried out is marked. */
function carryOut(plans: readonly Plan[]): void {
  for (const plan of plans.toReversed()) {
    const { file, seen, outcome } = plan;
    if (typeof outcome === 'string' || !seen) continue;
    const isReplaced = isFileOrLink(seen.version) && outcome.content?.kind.match(/file|link/);
    if (isReplaced) continue;
    if (remove(file, seen)) plan.seen = undefined;
    else plan.outcome = 'edited-since';
  }
  for (const plan of plans) {
    const { file, seen, outcome } = plan;
    if (typeof outcome === 'string' || !outcome.content) continue;
    if (!put(file, outcome.content, seen)) plan.outcome = 'edited-since';
  }
}

/** Says what was done, and puts the earlier version beside each file that was left as it is. */
async function report(
  plans: readonly Plan[],
  besides: ReadonlyMap<string, string[]>,
  { journal, copies }: Tracker,
): Promise<Omit<Undone, 'id'>> {
  const restored: string[] = [];
  const removed: string[] = [];
  const kept: Undone['kept'] = [];
  for (const { file, steps, outcome } of plans) {
    if (!steps.some(({ before, after }) => isFileOrLink(before) || isFileOrLink(after))) continue;
    const shown = shownPath(journal.folder, file);
    if (typeof outcome !== 'string' || outcome === 'as-it-is') {
      restored.push(shown);
      if (!isFileOrLink(steps[0]?.before)) removed.push(shown);
      continue;
    }
    const earlier: string[] = [];
    for (const [at, version] of replacedBy(steps).entries()) {
      const [content, beside] = [await contentOf(version, copies), besides.get(file)?.[at]];
      if (!content || !beside || !(existsSync(beside) || put(beside, content))) continue;
      earlier.push(shownPath(journal.folder, beside));
    }
    kept.push({ path: shown, why: outcome, earlier });
  }
  return { restored, removed, conflicts: kept.map((one) => one.path), kept };
}

/** There are several where someone else edited the file between two steps. */
function replacedBy(steps: readonly Step[]): Version[] {
  return steps.flatMap(({ before }) => (before && isFileOrLink(before) ? [before] : []));
}

/** The extension stays last, so that the file opens as the other does. A name has at most 255 bytes. */
function namesBeside(file: string, id: string, steps: readonly Step[]): string[] {
  const { dir, name, ext } = path.parse(file);
  const start = `${Array.from(name).slice(0, 50).join('')}.before-${id}`;
  return replacedBy(steps).map((_, at) =>
    path.join(dir, `${start}${at ? `-${at + 1}` : ''}${ext}`),
  );
}
