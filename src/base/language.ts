import path from 'node:path';
import { config } from '@vscode/l10n';
import { unlessMissing } from './errors';

/** Has messages outside the editor follow a language such as `ko` or `ja_JP`, if Desks has it. */
export function loadLanguage(name: string): void {
  const language = /^[a-z]{2}/.exec(name)?.[0];
  if (!language) return;
  const fsPath = path.join(import.meta.dirname, 'l10n', `bundle.l10n.${language}.json`);
  unlessMissing(() => config({ fsPath }));
}
