import { commands, ExtensionMode, type ExtensionContext } from 'vscode';
import type { Editor } from './editor/editor';
import { serveReadOnly } from './editor/read-only-files';

/** What tests inside the editor get. An installed extension offers other extensions nothing. */
export interface TestApi {
  editor: Promise<Editor>;
}

interface PackageJson {
  activationEvents: string[];
  contributes: { commands: { command: string }[] };
}

/**
 * The features, their libraries and the team's files load afterwards, so as not to hold the window
 * up. Every command and file scheme exists at once, and waits for them.
 */
export function activate(context: ExtensionContext): TestApi | undefined {
  const editor = import('./programs')
    .then((programs) => programs.editor())
    .then(({ start }) => start(context));
  const { activationEvents, contributes } = context.extension.packageJSON as PackageJson;
  for (const { command } of contributes.commands) {
    const run = async (...args: unknown[]): Promise<unknown> =>
      (await editor).commands.run(command, args);
    context.subscriptions.push(commands.registerCommand(command, run));
  }
  for (const event of activationEvents) {
    const scheme = /^onFileSystem:(.+)/.exec(event)?.[1];
    if (!scheme) continue;
    context.subscriptions.push(
      serveReadOnly(scheme, async (uri) => (await editor).readOnlyFiles.get(scheme)?.(uri)),
    );
  }
  return context.extensionMode === ExtensionMode.Production ? undefined : { editor };
}
