import { t } from '@vscode/l10n';
import type { Decision } from './decision';
import type { Proof } from './ticket';
import type { Priority } from './vocabulary';

/* How the queue's words read on the board, in the tree, in logs and in reports. */

export function statusLabel(status: string): string {
  const labels = new Map([
    ['open', t('Open')],
    ['doing', t('Doing')],
    ['blocked', t('Blocked')],
    ['review', t('In review')],
    ['done', t('Done')],
    ['dropped', t('Dropped')],
    ['broken', t('Unreadable')],
  ]);
  return labels.get(status) ?? status;
}

/** Who wrote an entry in a log. */
export function authorLabel(name: string): string {
  if (name === 'user') return t('user');
  return name === 'office' ? t('office') : name;
}

export function priorityLabel(priority: Priority): string {
  return { urgent: t('Urgent'), high: t('High'), normal: t('Normal'), low: t('Low') }[priority];
}

export function proofLabel(proof: Proof = 'unverified'): string {
  const labels = {
    verified: t('check passed'),
    pending: t('check pending'),
    unverified: t('unverified'),
  };
  return labels[proof];
}

export function decisionStatusLabel(status: Decision['status']): string {
  const labels = {
    standing: t('standing'),
    proposed: t('proposed'),
    reopened: t('reopened'),
    superseded: t('replaced'),
    broken: t('unreadable'),
  };
  return labels[status];
}
