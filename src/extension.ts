import { commands, ExtensionMode, type ExtensionContext } from 'vscode';
import type { Editor } from './editor/editor';

/** What tests inside the editor get. An installed extension offers other extensions nothing. */
export interface TestApi {
  editor: Promise<Editor>;
}

interface PackageJson {
  contributes: { commands: { command: string }[] };
}

/**
 * The features, their libraries and the team's files load afterwards, so as not to hold the window
 * up. Every command exists at once, and waits for them.
 */
export function activate(context: ExtensionContext): TestApi | undefined {
  const editor = import('./programs')
    .then((programs) => programs.editor())
    .then(({ start }) => start(context));
  for (const { command } of (context.extension.packageJSON as PackageJson).contributes.commands) {
    const run = async (...args: unknown[]): Promise<unknown> =>
      (await editor).commands.run(command, args);
    context.subscriptions.push(commands.registerCommand(command, run));
  }
  return context.extensionMode === ExtensionMode.Production ? undefined : { editor };
}
