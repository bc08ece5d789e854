import path from 'node:path';
import { l10n, Uri, window, workspace } from 'vscode';
import { InputError } from '../../../base/errors';
import { realPath, shownPath } from '../../../base/paths';
import { createText } from '../../../base/text';
import { withItems } from '../edits';
import { importsOf } from '../../../core/team/imports';
import { ensureHandoff, lessonsFilesOf } from '../keeping';
import { choicesStore, defaultHandoff, handoffOf } from '../../../core/team/handoff-file';
import {
  allowOutside,
  chooseHandoff,
  searchHandoff,
  showBriefing,
  sortingWanted,
  undoHandoff,
} from '../operations';
import { requireDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import { saveChange, dirtyDocument, showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { orCancel, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import { briefingPage, distillPage } from './contract';
import { presentDistillation } from './distill-page';
import type { HandoffDocuments } from './documents';

type Argument = Target | Uri | undefined;

export function addCommands(editor: Editor, documents: HandoffDocuments): void {
  const { commands, pages } = editor;
  const distillation = pages.add(distillPage, presentDistillation);
  editor.perFolder((folder) => {
    folder.office.watch(sortingWanted, (wanted) => {
      for (const file of wanted?.files ?? []) distillation.open(folder, { file });
    });
  });
  const briefing = pages.add(briefingPage, (panel) => {
    const { folder, params } = panel;
    panel.keep(documents.handoffsOf(folder).onDidChange(() => panel.refresh()));
    return {
      title: l10n.t('Briefing: {0}', params.desk),
      // A page that comes back after a reload is no act of the user's, and so starts no office.
      state: async () => ({
        ...params,
        briefing: await folder.office.callIfRunning(showBriefing, params),
      }),
      requests: { refresh: () => folder.call(showBriefing, params).then(() => panel.refresh()) },
    };
  });

  /** The handoff that was clicked, or the one in the active editor, or a desk's that the user picks. */
  const pickHandoff = async (
    argument: Argument,
  ): Promise<{ folder: Folder; file: string; desk?: Desk }> => {
    const active = argument ? undefined : window.activeTextEditor?.document;
    const uri = argument instanceof Uri ? argument : documents.about(active) && active?.uri;
    if (uri) {
      const [folder, file] = [await editor.pickFolder(uri), realPath(uri.fsPath)];
      const name = documents.handoffsOf(folder).deskOf(file);
      return {
        folder,
        file,
        desk: name === undefined ? undefined : requireDesk(folder.team, name),
      };
    }
    const { folder, desk } = await editor.pickDesk(argument as Target | undefined);
    const { candidates } = handoffOf(folder.path, desk);
    if (candidates.length > 0) {
      const title = l10n.t('Which file is the handoff of {0}?', desk.name);
      const file = await pickFile(folder, [...candidates, defaultHandoff(desk)], title);
      await folder.call(chooseHandoff, { desk: desk.name, file: shownPath(folder.path, file) });
      documents.handoffsOf(folder).locate();
    }
    return { folder, desk, file: handoffOf(folder.path, desk).file };
  };

  const addItem = async (argument: Argument, section: 'prohibition' | 'lesson'): Promise<void> => {
    const { folder, desk, file: handoff } = await pickHandoff(argument);
    const prompt =
      section === 'lesson'
        ? l10n.t('What should the desk remember?')
        : l10n.t('What must the desk never do?');
    const words = await orCancel(window.showInputBox({ prompt, ignoreFocusOut: true }));
    if (!words.trim()) return;
    const others = desk && section === 'lesson' ? lessonsFilesOf(folder.path, desk) : [];
    const file = await pickFile(
      folder,
      [...others.map((each) => each.file), handoff],
      l10n.t('Where does the lesson go?'),
    );
    if (file !== handoff) createText(file, '');
    else if (desk) ensureHandoff(folder.path, desk);
    const document = await workspace.openTextDocument(Uri.file(file));
    const reading = documents.read(document);
    await saveChange(document, reading.text, withItems(reading, section, [words]));
    await showFile(file, document.positionAt(document.getText().indexOf(words.trim())).line + 1);
  };

  commands.handle('desks.handoff.open', async (target?: Target) => {
    const { folder, desk, file } = await pickHandoff(target ?? {});
    await showFile(
      desk && !handoffOf(folder.path, desk).isOutside ? ensureHandoff(folder.path, desk) : file,
    );
  });
  commands.handle('desks.handoff.distill', async (argument: Argument) => {
    const { folder, file } = await pickHandoff(argument);
    distillation.open(folder, { file });
  });
  commands.handle('desks.handoff.undo', async (argument: Argument) => {
    const { folder, file } = await pickHandoff(argument);
    await dirtyDocument(file)?.save();
    await folder.call(undoHandoff, { target: file });
    await showFile(file);
  });
  commands.handle('desks.handoff.briefing', async (argument: Argument) => {
    const { folder, desk } = await pickHandoff(argument).then(async (picked) =>
      picked.desk ? { ...picked, desk: picked.desk } : editor.pickDesk(),
    );
    await folder.call(showBriefing, { desk: desk.name });
    briefing.open(folder, { desk: desk.name });
  });
  commands.handle('desks.handoff.addProhibition', (argument: Argument) =>
    addItem(argument, 'prohibition'),
  );
  commands.handle('desks.handoff.addLesson', (argument: Argument) => addItem(argument, 'lesson'));
  commands.handle('desks.handoff.search', async (argument: Argument) => {
    const { folder, file } = await pickHandoff(argument);
    await search(folder, file);
  });
  commands.handle('desks.handoff.outside', async (target?: Target) =>
    chooseOutside(await editor.pickFolder(target)),
  );
}

async function pickFile(folder: Folder, files: string[], title: string): Promise<string> {
  const items = [...new Set(files)].map((file) => ({
    label: withoutIcons(shownPath(folder.path, file)),
    file,
  }));
  const [only] = items.length === 1 ? items : [];
  return (only ?? (await orCancel(window.showQuickPick(items, { title })))).file;
}

async function search(folder: Folder, file: string): Promise<void> {
  const query = await orCancel(
    window.showInputBox({ prompt: l10n.t('Search the handoff and its archive') }),
  );
  const passages = await folder.call(searchHandoff, { query, target: file });
  const items = passages.map((passage) => ({
    label: withoutIcons(passage.text.replace(/\s+/g, ' ').slice(0, 200)),
    description: withoutIcons(`${passage.heading} · ${path.basename(passage.file)}`),
    passage,
  }));
  const placeHolder = items.length === 0 ? l10n.t('Nothing matches.') : undefined;
  const { passage } = await orCancel(window.showQuickPick(items, { placeHolder }));
  await showFile(path.resolve(folder.path, passage.file), passage.line);
}

async function chooseOutside(folder: Folder): Promise<void> {
  const decided = choicesStore(folder.path).read().outside;
  const named = folder.team.desks
    .flatMap((desk) => [
      handoffOf(folder.path, desk),
      ...importsOf(folder.path, desk.file, desk.body),
    ])
    .filter(({ isOutside }) => isOutside);
  const items = [...new Set([...decided, ...named].map(({ file }) => file))].map((file) => ({
    label: withoutIcons(file),
    picked: decided.some((choice) => choice.file === file && choice.isAllowed),
    file,
  }));
  if (items.length === 0)
    throw new InputError(l10n.t('No desk names a file outside the workspace.'));
  const title = l10n.t('Files outside the workspace that desks may load');
  const allowed = await orCancel(window.showQuickPick(items, { title, canPickMany: true }));
  for (const item of items)
    await folder.call(allowOutside, { file: item.file, isAllowed: allowed.includes(item) });
}
