import { t } from '@vscode/l10n';

/** The most that Claude Code reads of one PDF. Pages import this file too. */
const maxMebibytes = 20;
export const maxBytes = maxMebibytes * 1024 * 1024;
export const maxFiles = 20;

export function tooLarge(name: string): string {
  return t('{0} is too large to attach. The limit is {1} MB.', name, maxMebibytes);
}

export function tooMany(): string {
  return t('At most {0} files can be attached at once.', maxFiles);
}
