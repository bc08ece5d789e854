import { commands, l10n, Range, Uri } from 'vscode';
import { Refusal } from '../../base/errors';
import { statsOf } from '../../base/paths';
import type { Folder } from '../folder';
import type { FileMention } from './contract';
import { findFile, type FileAddress } from './file-address';

/** The file of the team's that a page's text names, if there is one. */
export function mentionedFile(
  folder: Folder,
  { path, base }: FileMention,
): FileAddress | undefined {
  return findFile(path, [folder.path, ...folder.team.desks.map(({ cwd }) => cwd)], base);
}

export async function openMentioned(folder: Folder, mention: FileMention): Promise<void> {
  const found = mentionedFile(folder, mention);
  if (!found) throw new Refusal(l10n.t('There is no file {0} in this folder.', mention.path));
  const { file, line } = found;
  const selection = line === undefined ? undefined : new Range(line - 1, 0, line - 1, 0);
  // Unlike `showFile`, this gives a picture its viewer.
  const command = statsOf(file)?.isDirectory() ? 'revealInExplorer' : 'vscode.open';
  await commands.executeCommand(command, Uri.file(file), { selection });
}
