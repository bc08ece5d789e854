import { CancellationError, commands, l10n, window, workspace } from 'vscode';
import { messageOf, Refusal } from '../base/errors';

class RestrictedError extends Refusal {}

export function refuseInRestrictedMode(): void {
  if (workspace.isTrusted) return;
  throw new RestrictedError(
    l10n.t('In Restricted Mode, Desks only reads. Trust this workspace to run or change anything.'),
  );
}

/** Gives what the user chose. If they backed out, the command ends without a word. */
export async function orCancel<Choice>(prompt: Thenable<Choice | undefined>): Promise<Choice> {
  const choice = await prompt;
  if (choice === undefined) throw new CancellationError();
  return choice;
}

/** Asks before a step that is hard to take back, and ends the command quietly on a no. */
export async function confirm(question: string, yes: string, detail?: string): Promise<void> {
  await orCancel(window.showWarningMessage(question, { modal: true, detail }, yes));
}

/** Text that a notification shows as it is: there, `[label](command:…)` would be a live link. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** Text that a pick or the status bar shows as it is: there, `$(name)` would be an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** Tells the user why something that they asked for did not happen. */
export function showFailure(error: unknown): void {
  if (error instanceof CancellationError) return;
  const message = withoutLinks(messageOf(error));
  if (error instanceof RestrictedError) {
    void window.showWarningMessage(message, l10n.t('Manage Workspace Trust')).then((chosen) => {
      if (chosen) void commands.executeCommand('workbench.trust.manage');
    });
  } else if (error instanceof Refusal) {
    void window.showWarningMessage(message);
  } else {
    console.error('Desks:', error);
    void window.showErrorMessage(message);
  }
}
