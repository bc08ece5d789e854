import { env, l10n, Uri, window, type QuickPickItem } from 'vscode';
import type * as z from 'zod';
import { gist } from '../../../base/excerpt';
import { orCancel, withoutIcons } from '../../../editor/failures';
import { answerDelegation } from '../operations';
import type { Chosen } from './watch';

type Answer = z.input<typeof answerDelegation.input>['answer'];

/** For a receiver that cannot write to the folder, such as a person or an app on the web. */
export async function askForAnswer({ folder, data: { file, title } }: Chosen): Promise<void> {
  const typed = async (): Promise<Answer> => ({
    text: await orCancel(
      window.showInputBox({
        title,
        prompt: l10n.t('Your answer'),
        ignoreFocusOut: true,
        validateInput: (text) => (text.trim() ? undefined : l10n.t('Type an answer.')),
      }),
    ),
  });
  // An input box would run its lines together.
  const copied = (await env.clipboard.readText()).trim();
  const picked = async (): Promise<Answer> => {
    const [uri] = await orCancel(
      window.showOpenDialog({
        title,
        defaultUri: Uri.file(folder.path),
        openLabel: l10n.t('Answer'),
      }),
    );
    return { result: uri?.fsPath ?? '' };
  };

  const ways: (QuickPickItem & { ask: () => Promise<Answer> })[] = [
    { label: `$(edit) ${l10n.t('Type the answer')}`, ask: typed },
    { label: `$(file) ${l10n.t('Pick a file')}`, ask: picked },
  ];
  if (copied) {
    ways.push({
      label: `$(clippy) ${l10n.t('Use the text that I copied')}`,
      detail: withoutIcons(gist(copied, 120)),
      ask: () => Promise.resolve({ text: copied }),
    });
  }
  const { ask } = await orCancel(window.showQuickPick(ways, { placeHolder: withoutIcons(title) }));
  await folder.call(answerDelegation, { file, answer: await ask() });
}
