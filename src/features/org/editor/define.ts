import path from 'node:path';
import { l10n, window } from 'vscode';
import { Refusal } from '../../../base/errors';
import { addProject, overrideDesk, removeDesk } from '../operations/define';
import { overrideFolders } from '../override';
import { refuseIfIrremovable } from '../remove';
import type { Project } from '../../../core/team/projects';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { confirm, orCancel, withoutIcons, withoutLinks } from '../../../editor/failures';
import type { Target } from '../../../editor/pickers';

/** The commands Remove Desk, Override Here and Add Project. */
export function addDefining(editor: Editor): void {
  editor.commands.handle('desks.org.removeDesk', async (target?: Target) => {
    const { folder, desk } = await editor.pickDesk(target);
    await refuseIfIrremovable(folder.team, desk);
    await confirm(
      l10n.t('Remove {0} from the team?', desk.name),
      l10n.t('Remove'),
      l10n.t('It stops. Nothing is deleted, and you choose who gets its tickets and handoff.'),
    );
    const { kept } = await folder.office.callWithoutAsking(removeDesk, { desk: desk.name });
    const news = l10n.t('The definition of {0} is kept as {1}.', desk.name, kept);
    void window.showInformationMessage(withoutLinks(news));
  });

  editor.commands.handle('desks.org.override', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    const { desk } = await editor.pickDesk(
      { folder, desk: target?.desk },
      { fit: (one) => overrideFolders(folder.team, one).length > 0 },
    );
    const home = await pickPlace(overrideFolders(folder.team, desk), l10n.t('Override it where?'));
    const project = home.path === folder.path ? undefined : home.name;
    const { file } = await folder.call(overrideDesk, { desk: desk.name, project });
    await showFile(path.resolve(folder.path, file));
  });

  editor.commands.handle('desks.org.addProject', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    const chosen = await orCancel(
      window.showOpenDialog({
        title: l10n.t('Choose a subfolder whose desks join this team'),
        defaultUri: folder.uri,
        canSelectFiles: false,
        canSelectFolders: true,
      }),
    );
    for (const { fsPath } of chosen) await folder.call(addProject, { folder: fsPath });
  });
}

async function pickPlace(places: Project[], placeHolder: string): Promise<Project> {
  const [first] = places;
  if (!first) throw new Refusal(l10n.t('This applies to no desk right now.'));
  if (places.length === 1) return first;
  const items = places.map((place) => ({
    label: withoutIcons(place.name),
    description: withoutIcons(place.path),
    place,
  }));
  return (await orCancel(window.showQuickPick(items, { placeHolder }))).place;
}
