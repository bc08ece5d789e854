import { t } from '@vscode/l10n';
import { isOlder } from '../../base/versions';

/** The oldest Claude Code that has each ability. */
const since = {
  desks: '2.1.241',
  privateSettings: '2.1.327',
};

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
