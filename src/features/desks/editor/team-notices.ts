import path from 'node:path';
import { l10n, window, workspace } from 'vscode';
import { windowCredential } from '../../../editor/environment';
import { shownPath } from '../../../base/paths';
import { isRehearsal } from '../../../base/state';
import { officeTopic, type OfficeInfo } from '../../../core/desk/operations';
import { credentialWarning } from '../../../core/office/client/connect';
import { isNotes } from '../../../core/team/definition';
import type { AgentFile } from '../../../core/team/team';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import { severityLooks } from '../../../editor/severity';
import type { Row } from '../../../editor/tree/row';

const { warning } = severityLooks;

/** What the user should know of a team: whether it is for real, and which files are not part of it. */
export function addTeamNotices(editor: Editor): void {
  const showMode = (): void => {
    editor.tree.view.message = !workspace.isTrusted
      ? l10n.t('Restricted Mode: you can look, but nothing runs or changes.')
      : isRehearsal()
        ? l10n.t('Rehearsal: a scripted model answers, and nothing is billed.')
        : undefined;
  };
  editor.keep(workspace.onDidGrantWorkspaceTrust(showMode));
  showMode();

  editor.perFolder((folder) => {
    let lastPid: number | undefined;
    folder.office.watch(officeTopic, (office) => {
      if (office && office.pid !== lastPid) void warnOfOtherPayer(folder, office);
      lastPid = office?.pid;
    });
  });

  editor.tree.add({
    sections: notLoadedRows,
    underDesk: (_, { file, deskProblem }) =>
      deskProblem
        ? [
            {
              id: 'problem',
              label: deskProblem.message,
              tooltip: deskProblem.message,
              ...warning,
              click: { file, line: deskProblem.line },
            },
          ]
        : [],
    deskNote: (_, { deskProblem }) =>
      deskProblem && { description: l10n.t('cannot start'), tooltip: deskProblem.message },
  });
}

async function warnOfOtherPayer(folder: Folder, office: OfficeInfo): Promise<void> {
  const message = credentialWarning(office, windowCredential());
  if (message && (await window.showWarningMessage(message, l10n.t('Shut Down the Office')))) {
    await runCommand('desks.closeOffice', { folder });
  }
}

function notLoadedRows({ team, path: root }: Folder): Row[] {
  const files = team.files.flatMap((file): Row[] => {
    const reason = whyNotLoaded(file, root);
    if (reason === undefined) return [];
    return [
      {
        id: file.file,
        label: path.basename(file.file),
        description: reason,
        tooltip: `${shownPath(root, file.file)}\n${reason}`,
        ...(file.status === 'shadowed' ? { icon: 'layers' } : warning),
        click: { file: file.file, line: file.status === 'skipped' ? file.problem.line : 1 },
      },
    ];
  });
  const rows = [
    ...team.problems.map((label) => ({ id: label, label, tooltip: label, ...warning })),
    ...files,
  ];
  if (rows.length === 0) return [];
  return [
    {
      id: 'not-loaded',
      label: l10n.t('Not loaded'),
      description: String(rows.length),
      icon: 'circle-slash',
      expanded: rows.some(({ icon }) => icon === warning.icon),
      children: rows,
    },
  ];
}

function whyNotLoaded(file: AgentFile, root: string): string | undefined {
  switch (file.status) {
    case 'loaded':
      return undefined;
    case 'skipped':
      return isNotes(file.text) ? undefined : file.problem.message;
    case 'duplicate':
    case 'shadowed':
      return l10n.t('{0} has the same name, and wins.', shownPath(root, file.winner));
  }
}
