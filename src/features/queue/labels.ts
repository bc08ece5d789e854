import { t } from '@vscode/l10n';
import type { Day } from '../../base/day';
import { firstFew } from '../../base/excerpt';
import type { Decision } from './decision';
import { isLate } from './standing';
import type { Card, Progress, Proof } from './ticket';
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
    undone: t('unverified after an undo'),
  };
  return labels[proof];
}

export function progressLabel({ done, total }: Progress): string {
  return t('{0} of {1} done', done, total);
}

export function dueLabel(ticket: Card, today: Day): string | undefined {
  const { due, unclearDue } = ticket;
  if (due === undefined)
    return unclearDue && t('due "{0}", which is not one clear day', unclearDue);
  return isLate(ticket, today) ? t('late, due {0}', due) : t('due {0}', due);
}

export function decisionStatusLabel(status: Decision['status']): string {
  const labels = {
    standing: t('standing'),
    proposed: t('proposed'),
    reopened: t('reopened'),
    superseded: t('replaced'),
    withdrawn: t('withdrawn'),
    broken: t('unreadable'),
  };
  return labels[status];
}

/** The first few of a list that may be long, one to a line. */
export function firstOf(lines: readonly string[]): string {
  return firstFew(lines, 10).join('\n');
}
