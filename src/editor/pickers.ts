import { l10n, window } from 'vscode';
import type { DeskStatus } from '../core/desk/status';
import { Refusal } from '../base/errors';
import { requireDesk } from '../core/team/names';
import type { Desk } from '../core/team/team';
import { lookOf } from './desk-look';
import { orCancel, withoutIcons } from './failures';
import type { Folder } from './folder';

/** A page that loads or regains the focus would otherwise close the list. */
const staysOpen = { ignoreFocusOut: true };

/** A command's first argument: a row of the tree, or the same from a link. The palette gives none. */
export interface Target {
  folder?: Folder | string;
  desk?: string;
}

export async function pickFolder(folders: readonly Folder[]): Promise<Folder> {
  const [first] = folders;
  if (!first) throw new Refusal(l10n.t('Open a folder first. A team lives in a folder.'));
  if (folders.length === 1) return first;
  const items = folders.map((folder) => ({
    label: `$(root-folder) ${withoutIcons(folder.name)}`,
    description: folder.path,
    folder,
  }));
  const placeHolder = l10n.t('Which folder?');
  return (await orCancel(window.showQuickPick(items, { placeHolder, ...staysOpen }))).folder;
}

export async function pickDesk(
  folder: Folder,
  name: string | undefined,
  options: { prompt?: string; fit?: (desk: Desk, status: DeskStatus) => boolean },
): Promise<Desk> {
  if (name !== undefined) return requireDesk(folder.team, name);
  if (folder.team.desks.length === 0) {
    throw new Refusal(l10n.t('{0} has no desks yet.', folder.name));
  }
  const items = folder.team.desks
    .filter((desk) => options.fit?.(desk, folder.statusOf(desk.name)) ?? true)
    .map((desk) => {
      const { icon, label } = lookOf(folder.statusOf(desk.name).state);
      return {
        label: `$(${icon}) ${withoutIcons(desk.name)}`,
        description: label,
        detail: withoutIcons(desk.description.split('\n', 1).join()),
        desk,
      };
    });
  if (items.length === 0) throw new Refusal(l10n.t('This applies to no desk right now.'));
  const placeHolder = options.prompt ?? l10n.t('Which desk?');
  return (
    await orCancel(window.showQuickPick(items, { placeHolder, matchOnDetail: true, ...staysOpen }))
  ).desk;
}
