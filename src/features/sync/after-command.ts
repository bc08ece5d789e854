import { isSharing } from './setting';

/** A ticket added from a shell needs no office, so one is opened to send it. It wakes no desk. */
export async function sendEdits(folder: string): Promise<void> {
  if (!isSharing(folder)) return;
  const [{ askGit }, { Layout }, { knownStore }, { openIdleOffice }] = await Promise.all([
    import('../../base/git'),
    import('../queue'),
    import('./computers'),
    import('../../core/office/client/resume'),
  ]);
  // Otherwise an edit that sync cannot commit would open the office again after "desks down".
  if (knownStore(folder).read().trouble !== undefined) return;
  const { root, reports } = new Layout(folder);
  const pages = [`:(glob)${root}/**/*.md`, `:(exclude,literal)${reports}`];
  if (await askGit(folder, ['status', '--porcelain', '--', ...pages])) await openIdleOffice(folder);
}
