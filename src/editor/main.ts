import { config } from '@vscode/l10n';
import { env, l10n, type ExtensionContext } from 'vscode';
import { registerEditCommand } from './edit-command';
import { Editor } from './editor';
import { showFailure } from './failures';
import { features } from './features';

/** Starts every feature. One that fails says so, and the others go on. */
export async function start(context: ExtensionContext): Promise<Editor> {
  if (l10n.bundle) {
    config({ contents: l10n.bundle });
    // The office writes what waits under "Needs you", and inherits this.
    process.env.DESKS_LANGUAGE ??= env.language;
  }
  const editor = new Editor(context);
  context.subscriptions.push(editor, registerEditCommand());
  for (const [, load] of features) {
    try {
      (await load()).addToEditor(editor);
    } catch (error) {
      showFailure(error);
    }
  }
  return editor;
}
