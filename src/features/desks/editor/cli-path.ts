import { chmodSync } from 'node:fs';
import path from 'node:path';
import { workspace } from 'vscode';
import { readText, writeText } from '../../../base/text';
import type { Editor } from '../../../editor/editor';
import { launchers } from './launchers';

/** Puts `desks` on the PATH of the editor's terminals. It runs on the editor's own Node. */
export function addCliPath(editor: Editor): void {
  const { context } = editor;
  const install = (): void => {
    const bin = path.join(context.globalStorageUri.fsPath, 'bin');
    const scripts = launchers(process.execPath, context.asAbsolutePath('dist/cli.js'));
    for (const [name, script] of Object.entries(scripts)) {
      const file = path.join(bin, name);
      if (readText(file) === script) continue;
      writeText(file, script);
      chmodSync(file, 0o755);
    }
    // A login shell may set PATH anew, after which shell integration applies this again.
    context.environmentVariableCollection.append('PATH', path.delimiter + bin, {
      applyAtProcessCreation: true,
      applyAtShellIntegration: true,
    });
    // An office that starts from a terminal writes what the user reads in the editor.
    const language = process.env.DESKS_LANGUAGE;
    if (language) context.environmentVariableCollection.replace('DESKS_LANGUAGE', language);
    else context.environmentVariableCollection.delete('DESKS_LANGUAGE');
  };
  if (workspace.isTrusted) install();
  else editor.keep(workspace.onDidGrantWorkspaceTrust(install));
}
