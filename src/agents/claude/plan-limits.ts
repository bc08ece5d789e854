import type { SDKRateLimitInfo } from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';
import type { PlanLimit } from '../../core/spend/plan-limit';

const kinds = new Map<string, Pick<PlanLimit, 'period' | 'model'>>([
  ['five_hour', { period: 'five-hours' }],
  ['seven_day', { period: 'week' }],
  ['seven_day_opus', { period: 'week', model: 'Opus' }],
  ['seven_day_sonnet', { period: 'week', model: 'Sonnet' }],
]);

const windowSchema = z.object({ utilization: z.number(), resetsAt: z.number() });
/** The SDK does not declare these. Older versions name only the limit that is near or reached. */
const windowsSchema = z.object({ unifiedWindows: z.record(z.string(), z.unknown()) });

export function planLimitsIn(info: SDKRateLimitInfo): PlanLimit[] {
  const { rateLimitType = '', status, utilization = status === 'rejected' ? 1 : undefined } = info;
  const windows = {
    [rateLimitType]: { utilization, resetsAt: info.resetsAt },
    ...windowsSchema.safeParse(info).data?.unifiedWindows,
  };
  return Object.entries(windows).flatMap(([name, window]) => {
    const [kind, known] = [kinds.get(name), windowSchema.safeParse(window).data];
    return kind && known
      ? { ...kind, used: known.utilization, resetsAt: known.resetsAt * 1000 }
      : [];
  });
}
