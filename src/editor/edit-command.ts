import type { Command, Disposable, TextDocument } from 'vscode';
import { registerHidden } from './commands';
import { applyChange } from './documents';
import { showFailure } from './failures';

const command = '_desks.edit';

/**
 * For a quick fix that turns the document, as it is now, into `result()`. VS Code would apply an
 * action's own edit to a text that has moved on; this keeps what was written meanwhile.
 */
export function editCommand(title: string, document: TextDocument, result: () => string): Command {
  return { title, command, arguments: [document, document.getText(), result] };
}

export function registerEditCommand(): Disposable {
  return registerHidden(command, (document: TextDocument, before: string, result: () => string) =>
    applyChange(document, before, result()).catch(showFailure),
  );
}
