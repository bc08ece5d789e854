import { mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { makePrivateFolder, stateFolder } from '../../base/state';
import { trailer } from './commit';
import type { Repository } from './git';
import { FileMerger } from './merge-file';
import type { Answers, Conflict } from './questions';
import type { SharedFiles } from './shared-files';
import { changesBetween, type Entry, type TreeChange } from './tree-changes';

/** Where two computers' histories part, and where each has got to. */
export type Fork = Record<'base' | 'ours' | 'theirs', string>;

/**
 * Makes the commit that joins two histories. No file in the folder is touched, nor git's index, so
 * a kill or a question leaves no merge half done.
 */
export async function mergeCommit(
  repository: Repository,
  fork: Fork,
  shared: SharedFiles,
  answers: Answers,
): Promise<{ commit: string; conflicts: Conflict[] }> {
  const { git, top } = repository;
  const isTicket = (name: string): boolean => !!shared.placeOf(path.join(top, name));
  const ours = withMoves(await changesBetween(git, fork.base, fork.ours), isTicket);
  const theirs = withMoves(await changesBetween(git, fork.base, fork.theirs), isTicket);
  refuseFileForFolder(ours, theirs);
  const ourChanges = new Map(ours.map((change) => [change.name, change]));

  const state = makePrivateFolder(stateFolder(shared.layout.folder));
  const scratch = mkdtempSync(path.join(state, 'merge-'));
  try {
    const merger = new FileMerger(repository, shared, answers, scratch);
    const [removed, added]: [Entry[], Entry[]] = [[], []];
    for (const { name, before, after } of theirs) {
      const ourChange = ourChanges.get(name);
      const now = ourChange ? ourChange.after : before;
      if (isDeepStrictEqual(now, after)) continue;
      const versions = { base: before, ours: now, theirs: after };
      const merged = ourChange ? await merger.merge(name, versions) : after;
      if (now) removed.push({ ...now, mode: '0' });
      if (merged) added.push(merged);
    }
    const env = { GIT_INDEX_FILE: path.join(scratch, 'index') };
    const input = [...removed, ...added].map((one) => `${one.mode} ${one.blob}\t${one.name}\0`);
    await git(['read-tree', fork.ours], { env });
    await git(['update-index', '-z', '--index-info'], { env, input: input.join('') });
    const tree = (await git(['write-tree'], { env })).trim();
    const signs = await git(['config', '--type=bool', '--default=false', 'commit.gpgSign']);
    const commit = await git([
      ...['commit-tree', '-p', fork.ours, '-p', fork.theirs],
      ...(signs.trim() === 'true' ? ['-S'] : []),
      ...['-m', 'Bring in the work of another computer', '-m', `${trailer}: merge`, tree],
    ]);
    return { commit: commit.trim(), conflicts: merger.conflicts };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** On a board with a folder for each status, a ticket that moves is still one ticket. */
function withMoves(changes: TreeChange[], isTicket: (name: string) => boolean): TreeChange[] {
  const fileName = ({ name }: TreeChange): string => path.posix.basename(name);
  const tickets = changes.filter(({ name }) => isTicket(name));
  const arrivals = new Map(tickets.filter((one) => !one.before).map((one) => [fileName(one), one]));
  const all = new Set(changes);
  for (const left of tickets.filter((one) => !one.after)) {
    const arrival = arrivals.get(fileName(left));
    if (!arrival || !all.delete(arrival)) continue;
    all.delete(left);
    all.add({ ...left, after: arrival.after });
  }
  return [...all];
}

/** Git's index would drop one of the two without a word. */
function refuseFileForFolder(...sides: TreeChange[][]): void {
  const names = new Set(sides.flat().flatMap(({ after }) => after?.name ?? []));
  for (const name of names) {
    for (let at = name.indexOf('/'); at >= 0; at = name.indexOf('/', at + 1)) {
      if (!names.has(name.slice(0, at))) continue;
      throw new Refusal(
        t(
          '{0} is a file on one computer and a folder on the other. Rename one.',
          name.slice(0, at),
        ),
      );
    }
  }
}
