import { stateLabel } from '../core/desk/state-label';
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

const icons: Record<DeskState, Omit<Appearance, 'label'>> = {
  asleep: { icon: 'circle-large-outline', color: 'disabledForeground' },
  starting: { icon: 'loading~spin' },
  idle: { icon: 'circle-large-filled', color: 'testing.iconPassed' },
  working: { icon: 'sync~spin', color: 'charts.blue' },
  asking: { icon: 'arrow-swap', color: 'charts.purple' },
  'needs-you': { icon: 'bell-dot', color: warning },
  'rate-limited': { icon: 'watch', color: warning },
  retrying: { icon: 'watch', color: warning },
  'not-signed-in': { icon: 'key', color: error },
  failed: { icon: 'error', color: error },
  paused: { icon: 'debug-pause', color: warning },
  'in-terminal': { icon: 'terminal' },
};

/** How a state is shown, alike in the tree and on pages. */
export function lookOf(state: DeskState): Appearance {
  return { label: stateLabel(state), ...icons[state] };
}

/** Whether the desk is in a turn, which can be interrupted. */
export function isBusy(state: DeskState): boolean {
  return ['working', 'asking', 'needs-you', 'rate-limited', 'retrying'].includes(state);
}
