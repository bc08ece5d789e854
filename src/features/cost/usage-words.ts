import { t } from '@vscode/l10n';
import type { PlanLimit } from '../../core/spend/plan-limit';

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function describeCachedShare(share: number): string {
  return t('{0} of the input was read from the cache, at a fraction of the price.', percent(share));
}

export function limitName({ period, model }: PlanLimit): string {
  const name = period === 'week' ? t('Weekly limit') : t('Five-hour limit');
  return model === undefined ? name : `${name} (${model})`;
}

export function describeReset({ resetsAt }: PlanLimit, language?: string): string {
  const format = { weekday: 'short', hour: 'numeric', minute: '2-digit' } as const;
  return t('Resets {0}', new Date(resetsAt).toLocaleString(language, format));
}

export function describeLimit(limit: PlanLimit): string {
  return `${limitName(limit)}: ${t('{0} used', percent(limit.used))}. ${describeReset(limit)}`;
}
