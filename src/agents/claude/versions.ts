import { t } from '@vscode/l10n';

/** The oldest Claude Code that has each ability. */
const since = {
  desks: '2.1.241',
  privateSettings: '2.1.327',
};

/** Compares versions of the form 1.2.3. `localeCompare` could, but its first call takes 5 ms. */
export function isOlder(version: string, than: string): boolean {
  const padded = (text: string): string =>
    text.replace(/\d+/g, (number) => number.padStart(12, '0'));
  return padded(version) < padded(than);
}

export function supports(version: string, ability: keyof typeof since): boolean {
  return !isOlder(version, since[ability]);
}

/** What this version is too old for, if anything. */
export function shortcomingOf(version: string): string | undefined {
  if (!supports(version, 'desks')) {
    return t('Claude Code {0} is too old for desks. Update to {1} or later.', version, since.desks);
  }
  if (!supports(version, 'privateSettings')) {
    return t(
      "Claude Code {0} takes a desk's hooks and MCP servers on its command line, where other users of this computer can read them. Update to {1} or later.",
      version,
      since.privateSettings,
    );
  }
  return undefined;
}
