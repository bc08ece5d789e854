import { t } from '@vscode/l10n';
import type { DeskState } from '../core/desk/status';

export interface Appearance {
  label: string;
  /** A codicon's name. */
  icon: string;
  /** A theme colour's id. */
  color?: string;
}

const warning = 'problemsWarningIcon.foreground';
const error = 'problemsErrorIcon.foreground';

/** How a state is shown, alike in the tree and on pages. */
export function lookOf(state: DeskState): Appearance {
  switch (state) {
    case 'asleep':
      return { label: t('asleep'), icon: 'circle-large-outline', color: 'disabledForeground' };
    case 'starting':
      return { label: t('starting'), icon: 'loading~spin' };
    case 'idle':
      return { label: t('idle'), icon: 'circle-large-filled', color: 'testing.iconPassed' };
    case 'working':
      return { label: t('working'), icon: 'sync~spin', color: 'charts.blue' };
    case 'asking':
      return { label: t('asking'), icon: 'arrow-swap', color: 'charts.purple' };
    case 'needs-you':
      return { label: t('needs you'), icon: 'bell-dot', color: warning };
    case 'rate-limited':
      return { label: t('rate-limited'), icon: 'watch', color: warning };
    case 'retrying':
      return { label: t('retrying'), icon: 'watch', color: warning };
    case 'not-signed-in':
      return { label: t('not signed in'), icon: 'key', color: error };
    case 'failed':
      return { label: t('failed'), icon: 'error', color: error };
    case 'paused':
      return { label: t('paused'), icon: 'debug-pause', color: warning };
    case 'in-terminal':
      return { label: t('in the terminal'), icon: 'terminal' };
  }
}

/** Whether the desk is in a turn, which can be interrupted. */
export function isBusy(state: DeskState): boolean {
  return ['working', 'asking', 'needs-you', 'rate-limited', 'retrying'].includes(state);
}
