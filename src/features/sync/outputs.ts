import { fieldsOf } from '../../base/git';
import { shownPath } from '../../base/paths';
import {
  byPath,
  type Step,
  type Tracker,
  hashOf,
  isContested,
  isFileOrLink,
  isSame,
  type Version,
} from '../changes';
import type { Repository } from './git';

/** A step of some work that sync has not dealt with. `isDue` if this sync is for that work. */
export type UnsyncedStep = Step & { work: string; isDue: boolean };

/** What sync makes of the uncommitted files that desks changed. Paths are absolute, in NFC. */
export interface Outputs {
  /** All that sets them apart from the last commit was done by desks. */
  own: string[];
  /** They hold, or may hold, someone else's edits too. */
  mixed: string[];
  /** The ids of the work whose files are left for a later sync. */
  unfinished: Set<string>;
}

export async function outputsOf(
  steps: readonly UnsyncedStep[],
  repository: Repository,
  tracker: Tracker,
): Promise<Outputs> {
  const { journal } = tracker;
  const ofFiles = steps.filter(({ before, after }) => isFileOrLink(before) || isFileOrLink(after));
  const histories = [...byPath(ofFiles)].map(([name, all]) => ({
    file: journal.fileOf(name),
    all,
  }));
  const unfinished = new Set<string>();
  if (histories.length === 0) return { own: [], mixed: [], unfinished };
  await tracker.look(
    journal.folder,
    histories.map(({ file }) => file),
  );
  const snapshot = tracker.snapshotOf(journal.folder);
  const uncommitted = new Set((await repository.changes()).map(({ file }) => file));
  const isCommitted = await lastCommit(repository, tracker);

  const clean = new Map<string, Step[]>();
  const mixed = new Set<string>();
  /** The contents that someone had not committed when a desk came to them. */
  const drafts = new Set<string | undefined>();
  for (const { file, all } of histories) {
    const last = all.at(-1);
    // A file that someone has changed since the desk left it is theirs to commit.
    if (!last || !isSame(last.after, snapshot.at(file)?.version)) continue;
    const isUncommitted = uncommitted.has(file.normalize());
    if (!last.isDue && isUncommitted) for (const { work } of all) unfinished.add(work);
    if (!last.isDue || (!isUncommitted && last.after)) continue;

    let isClean = false;
    const run = lastUnbrokenRun(all);
    for (const { before } of run) isClean ||= await isCommitted(file, before);
    if (!isClean) drafts.add(hashOf(all[0]?.before));
    // What merely changed while a command ran may be the user's, saved in another program.
    if (!all.some(({ basis }) => basis)) continue;
    if (isClean) clean.set(file.normalize(), run);
    else mixed.add(file.normalize());
  }
  drafts.delete(undefined);
  // A draft that is moved is still one under its new name.
  for (const [file, run] of clean) {
    if (run.some(({ after }) => drafts.has(hashOf(after)))) mixed.add(file);
  }
  return {
    own: [...uncommitted].filter((file) => clean.has(file) && !mixed.has(file)),
    mixed: [...uncommitted].filter((file) => mixed.has(file)),
    unfinished,
  };
}

/** The latest steps of a file, back to where someone else may have come between. */
function lastUnbrokenRun(steps: readonly Step[]): Step[] {
  const isBreak = (step: Step, at: number): boolean => {
    const next = steps[at + 1] ?? step;
    const isRepeated = isSame(step.before, next.before) && isSame(step.after, next.after);
    return isContested(step) || !(isRepeated || isSame(step.after, next.before));
  };
  return steps.slice(steps.findLastIndex(isBreak) + 1);
}

/** Gives a test of whether a version of a file is the one in the last commit. */
async function lastCommit(
  { git, top }: Repository,
  { copies }: Tracker,
): Promise<(file: string, version: Version | undefined) => Promise<boolean>> {
  // A repository with no commit yet has no tree.
  const hasCommit = (await git(['rev-parse', '--revs-only', 'HEAD'])).trim() !== '';
  const entries = hasCommit ? fieldsOf(await git(['ls-tree', '-r', '-z', 'HEAD'])) : [];
  const blobs = new Map(
    entries.map((entry) => {
      const tab = entry.indexOf('\t');
      return [entry.slice(tab + 1).normalize(), entry.slice(0, tab).split(' ')[2]];
    }),
  );
  return async (file, version) => {
    const name = shownPath(top, file);
    const [blob, hash] = [blobs.get(name), hashOf(version)];
    if (blob === undefined || !isFileOrLink(version)) return !blob && !isFileOrLink(version);
    if (version?.kind === 'link') {
      return (await git(['hash-object', '--stdin'], { input: version.target })).trim() === blob;
    }
    const copy = hash && (await copies.intactFileOf(hash));
    // With its path, git converts line ends as it does for a commit.
    return !!copy && (await git(['hash-object', `--path=${name}`, copy])).trim() === blob;
  };
}
