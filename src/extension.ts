import { setImmediate as nextTurn } from 'node:timers/promises';
import { config } from '@vscode/l10n';
import { ExtensionMode, l10n, type ExtensionContext } from 'vscode';
import { Commands } from './editor/commands';
import type { Editor } from './editor/editor';
import { showFailure } from './editor/failures';

/** What tests inside the editor get. An installed extension offers other extensions nothing. */
export interface TestApi {
  editor: Promise<Editor>;
}

export function activate(context: ExtensionContext): TestApi | undefined {
  if (l10n.bundle) config({ contents: l10n.bundle });
  const commands = new Commands(() => editor);
  context.subscriptions.push(commands);
  const editor: Promise<Editor> = load(context, commands);
  editor.catch(showFailure);
  return context.extensionMode === ExtensionMode.Production ? undefined : { editor };
}

/** The libraries and the team's files are read after activation, so as not to hold the window up. */
async function load(context: ExtensionContext, commands: Commands): Promise<Editor> {
  await nextTurn();
  const { Editor } = await import('./editor/editor');
  const { features } = await import('./editor/features');
  const editor = new Editor(context, commands);
  context.subscriptions.push(editor);
  for (const add of features) {
    try {
      add(editor);
    } catch (error) {
      showFailure(error);
    }
  }
  return editor;
}
