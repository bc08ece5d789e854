import { commands, ConfigurationTarget, env, l10n, Uri, window, workspace } from 'vscode';
import { findInstalls } from '../../../agents/claude/installs';
import { liveSessionsFolder } from '../../../agents/claude/live-sessions';
import { messageOf, Refusal } from '../../../base/errors';
import { doctor, type Diagnosis } from '../operations';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import { orCancel, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { SettingId } from '../../../editor/manifests';
import type { Target } from '../../../editor/pickers';
import { officialExtensionId, sharePreferences } from './preferences';
import { sourceLabel, versionsRow } from './rows';

export function addToEditor(editor: Editor): void {
  const diagnoses = new WeakMap<Folder, Promise<Diagnosis>>();
  const shown = new WeakMap<Folder, Diagnosis>();

  // Looking starts `claude --version`, so it waits until someone can see the result.
  const look = (folder: Folder): void => {
    if (!workspace.isTrusted || !editor.tree.view.visible || folder.team.files.length === 0) return;
    const diagnosis = diagnose(folder);
    diagnoses.set(folder, diagnosis);
    void diagnosis.then((found) => {
      if (diagnoses.get(folder) !== diagnosis) return;
      shown.set(folder, found);
      editor.tree.refresh();
    });
  };
  const lookAtAll = (): void => editor.folders.forEach(look);

  sharePreferences(editor, lookAtAll);
  editor.keep(editor.tree.view.onDidChangeVisibility(lookAtAll));
  editor.keep(workspace.onDidGrantWorkspaceTrust(lookAtAll));
  editor.perFolder((folder) => {
    let last = '';
    folder.onDidChange(() => {
      const now = JSON.stringify([
        folder.team.files.length,
        folder.statuses.flatMap(({ process }) => process ?? []),
      ]);
      if (now !== last) look(folder);
      last = now;
    });
    folder.keep(folder.watchFiles([liveSessionsFolder()], () => look(folder)));
  });
  editor.tree.add({ above: (folder) => [versionsRow(folder, shown.get(folder))] });

  editor.commands.handle('desks.versions.show', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    const { children } = versionsRow(folder, await diagnose(folder));
    const items = children.map(({ icon = 'blank', label, description = '' }) => ({
      label: `$(${icon}) ${withoutIcons(label)}`,
      description: withoutIcons(description),
    }));
    await window.showQuickPick(items, { title: l10n.t('Versions') });
  });
  editor.commands.handle('desks.versions.choose', chooseInstall);
  editor.commands.handle('desks.versions.install', getClaudeCode);
}

async function diagnose(folder: Folder): Promise<Diagnosis> {
  try {
    return await folder.call(doctor, { desks: [...folder.statuses] });
  } catch (error) {
    const findings = [{ severity: 'error' as const, message: messageOf(error) }];
    return { selected: null, installs: [], running: [], findings };
  }
}

async function chooseInstall(): Promise<void> {
  if (process.env.DESKS_CLAUDE) {
    throw new Refusal(
      l10n.t('The variable DESKS_CLAUDE decides this: {0}', process.env.DESKS_CLAUDE),
    );
  }
  const found = (await findInstalls()).filter((install) => install.version !== null);
  const items = [
    {
      label: l10n.t('Automatic'),
      detail: l10n.t("The Claude Code extension's, or else the one on PATH"),
      path: '',
    },
    ...found.map(({ version, source, path }) => ({
      label: version,
      description: sourceLabel(source),
      detail: path,
      // The extension's folder changes with each update, and "Automatic" follows it.
      path: source === 'extension' ? '' : path,
    })),
    { label: l10n.t('Browse…'), path: undefined },
  ];
  const picked = await orCancel(
    window.showQuickPick(items, { placeHolder: l10n.t('Which Claude Code should desks use?') }),
  );
  const path = picked.path ?? (await orCancel(window.showOpenDialog()))[0]?.fsPath;
  await workspace
    .getConfiguration()
    .update('desks.claudePath' satisfies SettingId, path || undefined, ConfigurationTarget.Global);
}

async function getClaudeCode(): Promise<void> {
  const items = [
    {
      label: l10n.t('Install the Claude Code extension'),
      run: () =>
        commands.executeCommand('workbench.extensions.search', `@id:${officialExtensionId}`),
    },
    {
      label: l10n.t('Read how to install Claude Code'),
      run: () => env.openExternal(Uri.parse('https://code.claude.com/docs/en/setup')),
    },
    {
      label: l10n.t('I already have it: say where it is'),
      run: () => runCommand('desks.versions.choose'),
    },
  ];
  const placeHolder = l10n.t('Desks runs your own Claude Code. Install it, and sign in once.');
  await (await orCancel(window.showQuickPick(items, { placeHolder }))).run();
}
