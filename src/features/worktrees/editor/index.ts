import { commands, l10n, ProgressLocation, Uri, window } from 'vscode';
import { Refusal } from '../../../base/errors';
import type { Editor } from '../../../editor/editor';
import {
  confirm,
  orCancel,
  showFailure,
  withoutIcons,
  withoutLinks,
} from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import type { Row } from '../../../editor/tree/row';
import { discardWorktree, listWorktrees, mergeWorktree, type WorktreeRow } from '../operations';
import { stateLabel } from '../wording';
import { worktreeStore } from '../worktree';

/** From a row. With no `data`, the user picks among the folder's worktrees. */
type WorktreeTarget = Target & { data?: WorktreeRow };

export function addToEditor(editor: Editor): void {
  const listed = new WeakMap<Folder, WorktreeRow[]>();
  editor.perFolder((folder) =>
    folder.watchFiles([worktreeStore(folder.path).file], () => {
      const show = (rows: WorktreeRow[]): void => {
        listed.set(folder, rows);
        editor.tree.refresh();
      };
      folder.call(listWorktrees, {}).then(show, showFailure);
    }),
  );
  editor.tree.add({
    sections(folder) {
      const children = listed.get(folder)?.map(rowOf) ?? [];
      if (children.length === 0) return [];
      const [label, description] = [l10n.t('Worktrees'), String(children.length)];
      return [
        { id: 'worktrees', label, description, icon: 'git-branch', children, expanded: true },
      ];
    },
  });

  const onWorktree =
    (act: (worktree: WorktreeRow, folder: Folder) => Promise<void>) =>
    async (target?: WorktreeTarget): Promise<void> => {
      const folder = await editor.pickFolder(target);
      await act(target?.data ?? (await pickWorktree(folder)), folder);
    };
  editor.commands.handle('desks.worktrees.merge', onWorktree(merge));
  editor.commands.handle('desks.worktrees.open', onWorktree(open));
  editor.commands.handle('desks.worktrees.discard', onWorktree(discard));
}

function rowOf(worktree: WorktreeRow): Row<WorktreeRow> {
  const { title, desk, branch, state, reason } = worktree;
  return {
    id: branch,
    label: title,
    description: `${stateLabel(state)} · ${desk}`,
    tooltip: [title, branch, reason].filter(Boolean).join('\n'),
    icon: state === 'working' ? 'git-branch' : 'git-merge',
    color: state === 'working' ? undefined : 'list.warningForeground',
    tags: ['worktree', state],
    data: worktree,
  };
}

async function pickWorktree(folder: Folder): Promise<WorktreeRow> {
  const picks = (await folder.call(listWorktrees, {})).map((worktree) => ({
    label: withoutIcons(worktree.title),
    description: stateLabel(worktree.state),
    worktree,
  }));
  if (picks.length === 0) throw new Refusal(l10n.t('No ticket has a worktree.'));
  return (await orCancel(window.showQuickPick(picks, { placeHolder: l10n.t('Which worktree?') })))
    .worktree;
}

async function merge(worktree: WorktreeRow, folder: Folder, commitsEdits = false): Promise<void> {
  const { isMerged, text, edits } = await window.withProgress(
    { location: ProgressLocation.Window, title: l10n.t('Merging') },
    () => folder.call(mergeWorktree, { ticket: worktree.branch, commitsEdits }),
  );
  if (isMerged) return void window.showInformationMessage(withoutLinks(text));
  if (edits.length === 0 || commitsEdits) throw new Refusal(text);
  const question = l10n.t(
    'These files have edits that are not committed. Commit them, and then merge?',
  );
  await confirm(question, l10n.t('Commit and Merge'), edits.slice(0, 20).join('\n'));
  await merge(worktree, folder, true);
}

async function open({ path }: WorktreeRow): Promise<void> {
  await commands.executeCommand('vscode.openFolder', Uri.file(path), { forceNewWindow: true });
}

async function discard({ title, branch }: WorktreeRow, folder: Folder): Promise<void> {
  const question = l10n.t(
    'Discard the work on "{0}" that was not merged? This cannot be undone.',
    title,
  );
  await confirm(question, l10n.t('Discard the Work'));
  await folder.call(discardWorktree, { ticket: branch });
}
