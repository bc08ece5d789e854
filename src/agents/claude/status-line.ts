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
  rate_limits: z.unknown().optional(),
});

/** On Windows, too, Claude Code gives the command to Git's Bash. */
export function statusLineOf(script: string): Settings['statusLine'] {
  return {
    type: 'command',
    command: `sh ${shellWord(script)}`,
    refreshInterval: redrawEverySeconds,
  };
}
