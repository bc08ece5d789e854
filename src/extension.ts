import { ExtensionMode, type ExtensionContext } from 'vscode';
import { registerCommands } from './editor/commands';
import type { Editor } from './editor/editor';

/** What tests inside the editor get. An installed extension offers other extensions nothing. */
export interface TestApi {
  editor: Promise<Editor>;
}

/** The features, their libraries and the team's files load afterwards, so as not to hold the window up. */
export function activate(context: ExtensionContext): TestApi | undefined {
  const editor = import('./programs')
    .then((programs) => programs.editor())
    .then(({ start }) => start(context));
  context.subscriptions.push(...registerCommands(editor));
  return context.extensionMode === ExtensionMode.Production ? undefined : { editor };
}
