import { env, l10n, window } from 'vscode';
import { Refusal } from '../../../base/errors';
import { officeTopic } from '../../../core/desk/operations';
import type { Editor } from '../../../editor/editor';
import { orCancel, showFailure, withoutIcons, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import type { Change } from '../change';
import { askForChanges, catchUpChanges, listChanges, undoChanges } from '../operations';
import type { UndoScope } from '../undo';
import {
  countText,
  keptText,
  outcomeWords,
  undoneLines,
  maxNamedFiles,
  uncertainQuestion,
} from '../wording';
import { versionScheme } from './manifest';
import { showCopyProgress } from './progress';
import { noteSaves } from './saves';

/** From a page or a row. With no `data`, the user picks among the folder's changes, or the desk's. */
type ChangeTarget = Target & { data?: { change?: string; file?: string } };

export function addToEditor(editor: Editor): void {
  editor.keep(noteSaves(editor));
  editor.perFolder(showCopyProgress);
  editor.readOnlyFiles.set(versionScheme, async (uri) =>
    (await import('./review')).versionAt(editor.folders, uri),
  );

  const onChange =
    (act: (folder: Folder, change: Change, file?: string) => Promise<void>) =>
    async (target?: ChangeTarget): Promise<void> => {
      const folder = await editor.pickFolder(target);
      await act(folder, await pickChange(editor, folder, target), target?.data?.file);
    };
  const { commands } = editor;
  commands.handle(
    'desks.changes.review',
    onChange(async (...what) => (await import('./review')).review(editor, ...what)),
  );
  commands.handle(
    'desks.changes.undo',
    onChange(async (folder, { id, undoes }, file) => {
      await undo(
        folder,
        id,
        undoes !== undefined,
        file ? { files: [file] } : { scope: await askAboutUncertain(folder, id) },
      );
    }),
  );
  commands.handle('desks.changes.revise', onChange(revise));
}

async function pickChange(editor: Editor, folder: Folder, target?: ChangeTarget): Promise<Change> {
  const id = target?.data?.change;
  const changes = await folder.call(listChanges, id ? { ids: [id] } : { desk: target?.desk });
  if (!changes[0]) throw new Refusal(l10n.t('No files have been changed.'));
  if (id) return changes[0];
  const picks = changes.map((change) => ({
    label: withoutIcons(
      [
        change.undoes ? l10n.t('Undo') : change.desk,
        editor.titleOf(folder, change.subject) ?? change.ticket ?? change.job,
        countText(change.files.length),
      ]
        .filter(Boolean)
        .join(' · '),
    ),
    description: new Date(change.at).toLocaleString(env.language),
    detail: withoutIcons(
      change.files
        .slice(0, 20)
        .map(({ path }) => path)
        .join(', '),
    ),
    change,
  }));
  const options = { placeHolder: l10n.t('Which change?'), matchOnDetail: true };
  return (await orCancel(window.showQuickPick(picks, options))).change;
}

/** Whether to undo the files that someone else may have changed too. */
async function askAboutUncertain(folder: Folder, id: string): Promise<UndoScope> {
  await folder.call(catchUpChanges, {});
  const [change] = await folder.call(listChanges, { ids: [id] });
  const question = uncertainQuestion(change?.files ?? []);
  if (!question) return 'certain';
  const [all, others] = [l10n.t('Undo All'), l10n.t('Undo Only the Others')];
  const chosen = await orCancel(
    window.showWarningMessage(
      question.title,
      { modal: true, detail: question.detail },
      ...(question.hasOthers ? [all, others] : [all]),
    ),
  );
  return chosen === all ? 'all' : 'certain';
}

async function undo(
  folder: Folder,
  change: string,
  isRedo: boolean,
  which: { files?: string[]; scope?: UndoScope } = {},
): Promise<void> {
  const undone = await folder.call(undoChanges, { changes: [change], ...which });
  const { id, restored, kept } = undone;
  const count = restored.length;
  const { many, button, notAll, already } = outcomeWords(isRedo, count, kept.length);
  const done = count === 1 ? undoneLines(undone).join() : many;
  const buttons = count > 0 ? [button] : [];
  const detail = [...(count > 0 ? [done] : []), ...kept.slice(0, maxNamedFiles).map(keptText)];
  const shown =
    kept.length > 0
      ? window.showWarningMessage(notAll, { modal: true, detail: detail.join('\n\n') }, ...buttons)
      : window.showInformationMessage(count > 0 ? withoutLinks(done) : already, ...buttons);
  Promise.resolve(shown)
    .then((chosen) => (chosen ? undo(folder, id, !isRedo) : undefined))
    .catch(showFailure);
}

async function revise(folder: Folder, { id, desk, ticket }: Change): Promise<void> {
  const comment = await orCancel(
    window.showInputBox({
      title: l10n.t('What should {0} do differently?', desk),
      ignoreFocusOut: true,
      validateInput: (text) => (text.trim() ? undefined : l10n.t('Write a comment.')),
    }),
  );
  await folder.call(askForChanges, { change: id, comment });
  if (!ticket || folder.office.latest(officeTopic)?.started) return;
  void window.showInformationMessage(
    l10n.t('The ticket is open again, and goes on once the team is started.'),
  );
}
