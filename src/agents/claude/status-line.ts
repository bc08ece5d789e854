import type { Settings } from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';
import { shellWord } from '../../base/script';

/* Interactive Claude Code tells its running cost only to the command that draws its status line. */

/** A background subagent spends without causing a redraw. */
const redrawEverySeconds = 3;

/** What that command is given. */
export const statusSchema = z.object({
  /** `/clear` and `/resume` change it, and the cost with it. */
  session_id: z.string(),
  cost: z.object({ total_cost_usd: z.number() }),
  /** Only a subscription has them. */
  rate_limits: z
    .record(z.string(), z.object({ used_percentage: z.number() }).catch({ used_percentage: 0 }))
    .nullish(),
});

/** What a subscription still spends past one of its limits is paid extra usage. */
export function isPastLimit(limits: Record<string, { used_percentage: number }>): boolean {
  return Object.values(limits).some(({ used_percentage: used }) => used >= 100);
}

/** On Windows, too, Claude Code gives the command to Git's Bash. */
export function statusLineOf(script: string): Settings['statusLine'] {
  return {
    type: 'command',
    command: `sh ${shellWord(script)}`,
    refreshInterval: redrawEverySeconds,
  };
}
