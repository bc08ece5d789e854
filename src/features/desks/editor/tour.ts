import { existsSync } from 'node:fs';
import path from 'node:path';
import { commands, env, Uri } from 'vscode';
import { isRehearsal } from '../../../base/state';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';

const shownKey = 'tourShown';

/** A rehearsal first opens on the team, Today and, at their side, the README with the tour. */
export async function openTour(editor: Editor): Promise<void> {
  const { workspaceState } = editor.context;
  const [folder] = editor.folders;
  if (!isRehearsal() || !folder || workspaceState.get(shownKey)) return;
  const readme = [`README.${env.language}.md`, 'README.md']
    .map((name) => path.join(folder.path, name))
    .find((file) => existsSync(file));
  if (!readme) return;
  await workspaceState.update(shownKey, true);

  await editor.tree.show();
  await commands.executeCommand('vscode.setEditorLayout', {
    groups: [{ size: 0.68 }, { size: 0.32 }],
  });
  await runCommand('desks.today.open', { folder });
  // A browser's first webview installs a service worker. One that opens meanwhile stays blank.
  await editor.pages.firstLoad;
  // So soon after the start, `vscode.openWith` may fall back on the text editor.
  await commands.executeCommand('markdown.showLockedPreviewToSide', Uri.file(readme));
  await commands.executeCommand('workbench.action.focusSecondEditorGroup');
  // Locked, so that no page which the tour leads to opens on top of it.
  await commands.executeCommand('workbench.action.lockEditorGroup');
  await commands.executeCommand('workbench.action.focusFirstEditorGroup');
}
