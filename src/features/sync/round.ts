import path from 'node:path';
import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { askGit } from '../../base/git';
import { readText, writeText } from '../../base/text';
import type { Team } from '../../core/team/team';
import { trackLinked } from './attachments';
import { bringIn, type BoardGuard } from './bring-in';
import { syncFiles } from './commit';
import { computersText, parseComputers, type Computers } from './computers';
import { openRepository, Overtaken, type Git } from './git';
import { fetchUpstream } from './remote';
import { SharedFiles } from './shared-files';

export interface RoundHost {
  team: Team;
  /** Hears what the remote says of the computers, and gives what it should say. */
  hear(computers: Computers): Computers;
  guardBoard: BoardGuard;
}

const maxTries = 6;

/**
 * Commits the shared files, brings in the other computers' commits, and pushes. Once it has ended
 * well, the remote has all that this computer had when it began, and `hear` has missed nothing.
 * Gives what the remote now says of the computers.
 */
export async function syncRound(host: RoundHost): Promise<Computers> {
  for (let tries = 1; ; tries++) {
    try {
      return await tryRound(host);
    } catch (error) {
      if (!(error instanceof Overtaken) || tries === maxTries) throw error;
    }
  }
}

async function tryRound(host: RoundHost): Promise<Computers> {
  const { folder } = host.team;
  const shared = new SharedFiles(host.team);
  const repository = await openRepository(folder);
  const { git, top } = repository;
  const save = async (push: boolean): Promise<void> => {
    await trackLinked(repository, shared);
    await syncFiles({ folder, cwd: folder, isOwn: (file) => shared.has(file), push });
  };

  const upstream = await fetchUpstream(git).catch(async (error: unknown) => {
    await save(false);
    throw error;
  });
  const name = path.relative(top, shared.computers).replaceAll(path.sep, '/');
  const computers = host.hear(parseComputers(await textAt(git, upstream, name)));
  if (await git(['rev-list', '-1', `HEAD..${upstream}`])) {
    await save(false);
    await bringIn(repository, upstream, shared, host.guardBoard);
  }

  const text = computersText(computers);
  const isIgnored = (await askGit(top, ['check-ignore', '--', name])) !== undefined;
  // Git may have given it other line ends.
  const isWritten = readText(shared.computers)?.replaceAll('\r\n', '\n') === text;
  if (!isIgnored && !isWritten) writeText(shared.computers, text);
  await save(true);
  if (!isIgnored) return computers;
  throw new Refusal(
    t('Git is set to ignore {0}, so the board stays on this computer.', shared.layout.root),
  );
}

/** A file's text in a commit, or nothing if it has no such file. A failure is not taken for that. */
async function textAt(git: Git, commit: string, name: string): Promise<string> {
  const [header = '', ...lines] = (
    await git(['cat-file', '--batch'], { input: `${commit}:${name}\n` })
  ).split('\n');
  return / blob \d+$/.test(header) ? lines.join('\n') : '';
}
