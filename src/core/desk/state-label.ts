import { t } from '@vscode/l10n';
import type { DeskState } from './status';

export function stateLabel(state: DeskState): string {
  return {
    asleep: t('asleep'),
    starting: t('starting'),
    idle: t('idle'),
    working: t('working'),
    asking: t('asking'),
    'needs-you': t('needs you'),
    'rate-limited': t('rate-limited'),
    retrying: t('retrying'),
    'not-signed-in': t('not signed in'),
    failed: t('failed'),
    paused: t('paused'),
    'in-terminal': t('in the terminal'),
  }[state];
}
