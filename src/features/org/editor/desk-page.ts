import { env, l10n } from 'vscode';
import { FieldError } from '../../../base/errors';
import { shownPath } from '../../../base/paths';
import { plainAbilities } from '../../../core/team/abilities';
import { requireDesk } from '../../../core/team/names';
import type { Team } from '../../../core/team/team';
import { runCommand } from '../../../editor/commands';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { confirm } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import { lookAlikesOf } from '../checks/routing';
import { splitList, toolsFor, type Draft } from '../draft';
import { editDesk, newDesk, overlapsOf, renameDesk, topicsSchema } from '../operations/define';
import { isInherited } from '../override';
import { settingsOf } from '../settings';
import { deskPage, type DeskState } from './desk-contract';

const blank: DeskState['values'] = {
  ...{ name: '', project: '', description: '', instructions: '' },
  ...{ role: 'member', reportsTo: '', model: null, tools: toolsFor.read },
  ...{ writes: [], worktree: false, secrets: [], dailyUsd: null },
};

/** The form behind New Desk and Edit Desk. */
export function addDeskPage(editor: Editor): void {
  const page = editor.pages.add(deskPage, (panel) => {
    const { folder, params } = panel;
    const desk = params.desk ?? '';
    let isRenaming = false;
    panel.keep(
      folder.onDidChangeTeam(() => {
        // The old name is gone well before the rename is over.
        if (!isRenaming) panel.refresh();
      }),
    );
    let renamed: string | undefined;
    return {
      title: params.desk === undefined ? l10n.t('New Desk') : l10n.t('Desk: {0}', desk),
      state: () => stateOf(folder.team, params.desk),
      requests: {
        add: (values) => add(folder, values),
        async edit({ name, ...changes }) {
          await folder.call(editDesk, { desk, changes });
          if (name === undefined) return;
          isRenaming = true;
          try {
            renamed = (await folder.call(renameDesk, { desk, name })).name;
          } catch (error) {
            isRenaming = false;
            panel.refresh();
            throw error;
          }
        },
        async close() {
          panel.dispose();
          if (renamed !== undefined) await moveConversation(editor, folder, desk, renamed);
        },
        openFile: () => showFile(requireDesk(folder.team, desk).file),
        findLookAlikes({ name, description }) {
          const { team } = folder;
          return params.desk === undefined
            ? overlapsOf(team, { name, topics: splitList(description), abilities: [] })
            : lookAlikesOf(team.desks, requireDesk(team, desk), description);
        },
      },
    };
  });
  editor.commands.handle('desks.org.newDesk', async (target?: Target) => {
    page.open(await editor.pickFolder(target), {});
  });
  editor.commands.handle('desks.org.editDesk', async (target?: Target) => {
    const { folder, desk } = await editor.pickDesk(target);
    page.open(folder, { desk: desk.name });
  });
}

async function moveConversation(
  editor: Editor,
  folder: Folder,
  from: string,
  desk: string,
): Promise<void> {
  if (editor.pages.handOver('conversation', folder, { desk: from }, { desk })) {
    // The watcher may not have told of the new name yet.
    folder.rescan();
    await runCommand('desks.openConversation', { folder, desk });
  }
}

function stateOf(team: Team, name: string | undefined): DeskState {
  const desk = name === undefined ? undefined : requireDesk(team, name);
  return {
    file: desk && shownPath(team.folder, desk.file),
    isInherited: desk !== undefined && isInherited(desk),
    problem: desk?.deskProblem?.message,
    values: desk ? { ...settingsOf(desk), name: desk.ownName, project: '' } : blank,
    others: team.desks.filter((one) => one !== desk).map((one) => one.name),
    projects: team.projects.map((project) => project.name),
    abilities: toolsFor,
  };
}

/** What is left empty comes from the template: the lead, the desk's own folder, its instructions. */
async function add(folder: Folder, values: DeskState['values']): Promise<void> {
  const { name, project, description, instructions, reportsTo, writes, ...rest } = values;
  const topics = topicsSchema.safeParse(splitList(description)).data;
  if (!topics) {
    throw new FieldError({ description: l10n.t('Give a few short words, with commas between.') });
  }
  const abilities = plainAbilities.filter((ability) =>
    toolsFor[ability].some((tool) => rest.tools?.includes(tool) ?? true),
  );
  await confirmOverlaps(folder.team, { name, topics, abilities }, project);
  await folder.call(newDesk, {
    ...{ name, topics, abilities, despiteOverlap: true, language: env.language },
    ...{ reportsTo: reportsTo || undefined, project: project || undefined },
    duties: instructions ? instructions.split(/\s*\n\s*/) : undefined,
    writes: writes.length > 0 ? writes : undefined,
    settings: { ...rest, ...(rest.role === 'chief' && { reportsTo: '' }) },
  });
}

async function confirmOverlaps(team: Team, draft: Draft, project: string): Promise<void> {
  const home = team.projects.find(({ name }) => name === project)?.path;
  const overlaps = overlapsOf(team, draft, home);
  if (overlaps.length === 0) return;
  const question = l10n.t('This desk overlaps another, so work may go to the wrong one.');
  await confirm(question, l10n.t('Create Anyway'), overlaps.join('\n'));
}
