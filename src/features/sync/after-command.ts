import { isSharing } from './setting';

/** A ticket added from a shell needs no office, so one is opened to send it. It wakes no desk. */
export async function sendEdits(folder: string, command: string): Promise<void> {
  if (!['queue', 'decide'].includes(command) || !isSharing(folder)) return;
  const [{ askGit }, { Layout }, { openIdleOffice }] = await Promise.all([
    import('../../base/git'),
    import('../queue'),
    import('../../core/office/client/resume'),
  ]);
  const { root, reports } = new Layout(folder);
  const pages = [`:(glob)${root}/**/*.md`, `:(exclude,literal)${reports}`];
  if (await askGit(folder, ['status', '--porcelain', '--', ...pages])) await openIdleOffice(folder);
}
