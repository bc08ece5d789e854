import { l10n } from 'vscode';
import type { DelegationReport } from '../monitors';
import type { Outcome } from '../outcome';

export function isMonitored({ delegation, outcome }: DelegationReport): boolean {
  return delegation.monitor !== undefined && outcome.status === 'pending';
}

export function isOpen({ status }: Outcome): boolean {
  return status === 'pending' || status === 'timed-out';
}

/** The icon and the few words that tell how a delegation stands, and whose it is. */
export function lookOf(report: DelegationReport): { icon: string; color?: string; text: string } {
  const { delegation, outcome } = report;
  const warning = { icon: 'warning', color: 'list.warningForeground' };
  const passed = { icon: 'pass', color: 'testing.iconPassed' };
  const look = {
    pending: () =>
      outcome.reason
        ? { ...warning, text: l10n.t('cannot be read') }
        : { icon: delegation.monitor ? 'watch' : 'mail', text: timeLeft(report) },
    completed: () => ({ ...passed, text: l10n.t('completed') }),
    'completed-late': () => ({ ...passed, text: l10n.t('completed late') }),
    'completed-no-result': () => ({ ...warning, text: l10n.t('completed with no result') }),
    'timed-out': () => ({ ...warning, text: l10n.t('timed out') }),
    declined: () => ({ icon: 'circle-slash', text: l10n.t('declined') }),
    cancelled: () => ({ icon: 'circle-slash', text: l10n.t('cancelled') }),
    deleted: () => ({ icon: 'trash', text: l10n.t('deleted') }),
  }[outcome.status]();
  return { ...look, text: [look.text, delegation.desk].filter(Boolean).join(' · ') };
}

function timeLeft({ delegation: { monitor } }: DelegationReport): string {
  if (!monitor) return l10n.t('nobody is waiting');
  if (!monitor.until) return l10n.t('no time limit');
  const minutes = Math.max(1, Math.ceil((monitor.until - Date.now()) / 60_000));
  return minutes < 120
    ? l10n.t('{0} min left', minutes)
    : l10n.t('{0} h left', Math.round(minutes / 60));
}
