import path from 'node:path';
import { config } from '@vscode/l10n';
import { unlessMissing } from './errors';

/** Outside the editor, messages follow `DESKS_LANGUAGE` (`ko`, `ja`), which the editor passes on. */
export function loadLanguage(): void {
  const language = /^[a-z]{2}/.exec(process.env.DESKS_LANGUAGE ?? '')?.[0];
  if (!language) return;
  const fsPath = path.join(import.meta.dirname, 'l10n', `bundle.l10n.${language}.json`);
  unlessMissing(() => config({ fsPath }));
}
