import path from 'node:path';
import { t } from '@vscode/l10n';
import { hookCommands } from '../../agents';
import { Refusal } from '../../base/errors';
import { beginKnownEdit } from '../../base/known-edits';
import { withLock } from '../../base/lock';
import { shortHash, shownPath } from '../../base/paths';
import { isUnsaved, UnsavedError } from '../../base/unsaved';
import { trackArriving } from './attachments';
import { Overtaken, type Repository } from './git';
import { mergeCommit, type Fork } from './merge';
import { OwnCommits } from './own-commits';
import { NeedsAnswer, questionsStore, type Answers } from './questions';
import { isSetupName, type SharedFiles } from './shared-files';
import { changesBetween, isPlainFile, type TreeChange } from './tree-changes';

/** Runs `change` while nothing in Desks reads or writes a ticket, and then reads the board again. */
export type BoardGuard = (change: () => Promise<void>) => Promise<void>;

const maxShownCharacters = 6000;

/** Brings the remote's commits into the folder. It does all of that or nothing, and never forces. */
export async function bringIn(
  repository: Repository,
  upstream: string,
  shared: SharedFiles,
  guardBoard: BoardGuard,
): Promise<void> {
  const { git, top } = repository;
  const { folder } = shared.layout;
  const [ours = '', theirs = ''] = (await git(['rev-parse', 'HEAD', upstream])).split('\n');
  const fork = { base: (await git(['merge-base', ours, theirs])).trim(), ours, theirs };
  const store = questionsStore(folder);
  const { answers } = store.read();
  await askAboutSetup(repository, fork, shared, answers);

  const { commit, conflicts } =
    fork.base === ours
      ? { commit: theirs, conflicts: [] }
      : await mergeCommit(repository, fork, shared, answers);
  const files = (await changesBetween(git, ours, commit)).map(({ name }) => path.join(top, name));
  await refuseIfInUse(repository, files, shared);
  await trackArriving(repository, shared, files);
  if (commit !== theirs) await new OwnCommits(folder, git).addMerge(commit);

  const moveOn = async (): Promise<void> => {
    // What arrives while a desk runs a command is not that desk's doing.
    const edits = files.map(beginKnownEdit);
    const how = ['--ff-only', '--quiet', '--no-overwrite-ignore'];
    await git(['-c', 'merge.autoStash=false', 'merge', ...how, commit]);
    for (const end of edits) end();
  };
  const memory = files.filter((file) => shared.isMemory(file));
  await guardBoard(() => withLocks(memory, moveOn));
  if (conflicts.length + Object.keys(answers).length === 0) return;
  await store.update((known) => ({ conflicts: [...known.conflicts, ...conflicts], answers: {} }));
}

function withLocks([file, ...others]: string[], work: () => Promise<void>): Promise<void> {
  return file === undefined ? work() : withLock(file, () => withLocks(others, work));
}

/** Trust in a folder is trust in what was there. Settings, hooks and definitions that arrive are asked about. */
async function askAboutSetup(
  { git, top }: Repository,
  { base, theirs }: Fork,
  shared: SharedFiles,
  answers: Answers,
): Promise<void> {
  const hooks = hookCommands(shared.layout.folder, true).map(({ command }) => command);
  const isSetup = ({ name, after }: TreeChange): boolean => {
    if (after && !isPlainFile(after)) return true;
    if (shared.has(path.join(top, name))) return false;
    const isRunByHook = hooks.some((command) => command.includes(path.posix.basename(name)));
    return isRunByHook || isSetupName(name);
  };
  const setup = (await changesBetween(git, base, theirs)).filter(isSetup);
  const key = shortHash(JSON.stringify(setup));
  if (setup.length === 0 || answers[key]) return;

  const names = setup.map(({ name }) => name);
  const patch = await git([
    ...['-c', 'core.quotePath=false', '--literal-pathspecs', 'diff-tree', '-p', '-U1'],
    ...[base, theirs, '--', ...names.slice(0, 100)],
  ]);
  // A part of the change would pass for the whole of it.
  const isWhole = names.length <= 100 && patch.length <= maxShownCharacters;
  throw new NeedsAnswer(
    t("The other computer changed the team's setup. Sync waits for your yes."),
    {
      ...{ type: 'setup', key },
      changes: isWhole ? patch.trimEnd() : names.join('\n'),
    },
  );
}

async function refuseIfInUse(
  repository: Repository,
  files: string[],
  shared: SharedFiles,
): Promise<void> {
  const unsaved = files.find(isUnsaved);
  if (unsaved) throw new UnsavedError(unsaved);
  const uncommitted = new Set((await repository.changes()).map(({ file }) => file));
  const inTheWay = files.filter((file) => uncommitted.has(file.normalize()));
  if (inTheWay.length === 0) return;
  const others = inTheWay.find((file) => !shared.has(file));
  if (others === undefined) throw new Overtaken(t('The board keeps changing.'));
  throw new Refusal(
    t(
      'The other computer changed {0}, which has uncommitted changes here. Commit or discard them in Source Control.',
      shownPath(shared.layout.folder, others),
    ),
  );
}
