import path from 'node:path';
import { env, InputBoxValidationSeverity, l10n, window } from 'vscode';
import { Refusal } from '../../../base/errors';
import {
  addProject,
  newDesk,
  overlapsOf,
  overrideDesk,
  whyNameIsUnusable,
} from '../operations/define';
import { ownFolderOf, splitList, type Ability } from '../draft';
import { overrideFolders } from '../override';
import { chiefOf } from '../../../core/team/names';
import type { Project } from '../../../core/team/projects';
import type { Team } from '../../../core/team/team';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { orCancel, withoutIcons, withoutLinks } from '../../../editor/failures';
import type { Target } from '../../../editor/pickers';

/** The commands that add to the team: New Desk, Override Here and Add Project. */
export function addDefining(editor: Editor): void {
  editor.commands.handle('desks.org.newDesk', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    const { team } = folder;
    const name = (await askName(team)).trim();
    const topics = splitList(await askTopics(team, name));
    const abilities = await askAbilities(name);
    const reportsTo = await askLead(team);
    const here = { name: folder.name, path: folder.path };
    const home = await pickPlace([here, ...team.projects], l10n.t('Where does it work?'));
    await confirm(overlapsOf(team, { name, topics, abilities }, home.path));
    const { file } = await folder.call(newDesk, {
      name,
      topics,
      abilities,
      reportsTo,
      project: home === here ? undefined : home.name,
      despiteOverlap: true,
      language: env.language,
    });
    await showFile(path.resolve(folder.path, file));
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

function askName(team: Team): Promise<string> {
  return orCancel(
    window.showInputBox({
      title: l10n.t('New Desk'),
      prompt: l10n.t('Its name, by which you and the other desks reach it.'),
      placeHolder: l10n.t('For example: support'),
      ignoreFocusOut: true,
      validateInput: (name) => {
        const fault = whyNameIsUnusable(team, name.trim());
        return fault && withoutLinks(fault);
      },
    }),
  );
}

function askTopics(team: Team, name: string): Promise<string> {
  return orCancel(
    window.showInputBox({
      title: l10n.t('New Desk'),
      prompt: l10n.t('The words that it is called by, with commas between them.'),
      placeHolder: l10n.t('For example: refunds, complaints, delivery questions'),
      ignoreFocusOut: true,
      validateInput(text) {
        const topics = splitList(text);
        if (topics.length === 0) return l10n.t('Give at least one word.');
        const message = withoutLinks(overlapsOf(team, { name, topics, abilities: [] }).join(' '));
        return message && { message, severity: InputBoxValidationSeverity.Warning };
      },
    }),
  );
}

async function askAbilities(name: string): Promise<Ability[]> {
  const items = [
    { ability: 'read', label: l10n.t('Read files'), picked: true },
    { ability: 'write', label: l10n.t('Write its own folder'), description: ownFolderOf({ name }) },
    { ability: 'run', label: l10n.t('Run commands'), description: l10n.t('the most powerful') },
    { ability: 'web', label: l10n.t('Use the web') },
  ] as const;
  const picked = await orCancel(
    window.showQuickPick(items, {
      title: l10n.t('New Desk'),
      placeHolder: l10n.t('The least that it needs'),
      canPickMany: true,
      ignoreFocusOut: true,
    }),
  );
  return picked.map(({ ability }) => ability);
}

/** Only a team that has leads is asked. */
async function askLead(team: Team): Promise<string | undefined> {
  const leads = team.desks.filter(({ desk }) => desk.role === 'lead');
  if (leads.length === 0) return undefined;
  const items = [...new Set([...leads, chiefOf(team) ?? []].flat())].map(({ name }) => ({
    label: withoutIcons(name),
    name,
  }));
  const options = { title: l10n.t('New Desk'), placeHolder: l10n.t('Whom does it report to?') };
  return (await orCancel(window.showQuickPick(items, options))).name;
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

async function confirm(overlaps: string[]): Promise<void> {
  if (overlaps.length === 0) return;
  const question = l10n.t('This desk overlaps another, so work may go to the wrong one.');
  const options = { modal: true, detail: overlaps.join('\n') };
  await orCancel(window.showWarningMessage(question, options, l10n.t('Create Anyway')));
}
