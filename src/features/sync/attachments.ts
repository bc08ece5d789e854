import { existsSync } from 'node:fs';
import path from 'node:path';
import { fieldsOf, GitError } from '../../base/git';
import { readText } from '../../base/text';
import { attachmentsIn } from '../attachments';
import type { Repository } from './git';
import type { SharedFiles } from './shared-files';

/* Git ignores attachments, as those of conversations are private. A ticket's must go where it goes. */

/** Has git track the attachments that tickets link to, so that the next commit takes them. */
export async function trackLinked(repository: Repository, shared: SharedFiles): Promise<void> {
  const untracked = await untrackedAttachments(repository, shared);
  if (untracked.length === 0) return;
  const linked = new Set(await linkedFiles(repository, shared));
  const wanted = untracked.filter((file) => linked.has(file.normalize()));
  await add(repository, wanted, '--intent-to-add');
}

/** A file that was attached on both computers has one path, and git would not write over this copy. */
export async function trackArriving(
  repository: Repository,
  shared: SharedFiles,
  arriving: readonly string[],
): Promise<void> {
  const untracked = await untrackedAttachments(repository, shared);
  await add(
    repository,
    untracked.filter((file) => arriving.includes(file)),
  );
}

async function untrackedAttachments(
  { git, top }: Repository,
  shared: SharedFiles,
): Promise<string[]> {
  if (!existsSync(shared.attachments)) return [];
  const names = await git(['ls-files', '-z', '--others', '--', `:(literal)${shared.attachments}`]);
  return fieldsOf(names)
    .map((name) => path.join(top, name))
    .filter((file) => shared.isAttachment(file));
}

async function linkedFiles({ git, top }: Repository, shared: SharedFiles): Promise<string[]> {
  const { layout } = shared;
  const board = `:(literal)${layout.absolute(layout.root)}`;
  const names = await git(['grep', '-z', '-l', '--untracked', '-F', '📎', '--', board]).catch(
    (error: unknown) => {
      // That is how it says that nothing matches.
      if (error instanceof GitError && error.exitCode === 1) return '';
      throw error;
    },
  );
  return fieldsOf(names)
    .map((name) => path.join(top, name))
    .filter((file) => shared.placeOf(file) !== undefined)
    .flatMap((ticket) => attachmentsIn(readText(ticket) ?? ''))
    .map((link) => path.resolve(layout.folder, link).normalize());
}

async function add({ git }: Repository, files: string[], ...how: string[]): Promise<void> {
  if (files.length === 0) return;
  const input = files.map((file) => `:(literal)${file}`).join('\0');
  await git(['add', '--force', ...how, '--pathspec-from-file=-', '--pathspec-file-nul'], { input });
}
