import { t } from '@vscode/l10n';
import type { Exchange } from '../../../core/exchange/exchange';
import type { Appearance } from '../../../editor/desk-look';

/** Nobody waits for the answer to a plain message, so that is done once it is answered. */
export function exchangeLook({ state, awaited, stopped, isUrgent }: Exchange): Appearance {
  if (stopped) return { label: t('stopped'), icon: 'debug-stop' };
  if (isUrgent && state === 'queued') return { label: t('before its next step'), icon: 'zap' };
  const look = stepLook(state);
  return state === 'answered' && !awaited ? { ...stepLook('returned'), label: look.label } : look;
}

export function stepLook(state: Exchange['state']): Appearance {
  switch (state) {
    case 'queued':
      return { label: t('queued'), icon: 'history' };
    case 'delivered':
      return { label: t('delivered'), icon: 'arrow-right', color: 'charts.blue' };
    case 'answered':
      return { label: t('answered'), icon: 'reply', color: 'charts.blue' };
    case 'returned':
      return { label: t('returned'), icon: 'check', color: 'testing.iconPassed' };
    case 'failed':
      return { label: t('failed'), icon: 'error', color: 'problemsErrorIcon.foreground' };
  }
}

/** What to call whoever wrote a message and is not a desk. */
export function senderLabel(from: string): string {
  if (from === 'user') return t('You');
  if (from === 'session') return t('Your Claude Code');
  return from === 'office' ? t('The office') : from;
}

export function routeOf({ from, fromDesk, to }: Exchange): string {
  return `${fromDesk ? from : senderLabel(from)} → ${to === 'user' ? t('You') : to}`;
}

export function canRetry({ to, state, retriedAs }: Exchange): boolean {
  return state === 'failed' && retriedAs === undefined && to !== 'user';
}
