import { env, extensions } from 'vscode';
import { perform, user } from '../../../core/operation';
import { setPreferences } from '../../../core/team/operations';
import type { Editor } from '../../../editor/editor';
import { showFailure } from '../../../editor/failures';
import { onDidChangeSetting, setting } from '../../../editor/settings';

export const officialExtensionId = 'anthropic.claude-code';

/** Keeps a copy of this editor's settings where the office and the CLI read them. */
export function sharePreferences(editor: Editor, onShared: () => void): void {
  const share = (): void => {
    const preferences = {
      claudePath: setting('desks.claudePath'),
      officialExtension: extensions.getExtension(officialExtensionId)?.extensionPath ?? '',
      language: env.language,
      maxAwake: setting('desks.maxAwake'),
      sleepAfterSeconds: setting('desks.sleepAfterMinutes') * 60,
    };
    perform(setPreferences, preferences, { folder: '', caller: user }).then(onShared, showFailure);
  };
  editor.keep(
    onDidChangeSetting(['desks.claudePath', 'desks.maxAwake', 'desks.sleepAfterMinutes'], share),
  );
  editor.keep(extensions.onDidChange(share));
  share();
}
