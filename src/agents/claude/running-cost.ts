import type { Query, SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';

/*
 * A stream's usage fields cannot be added up: an assistant record is sent before its output tokens
 * are known, and a subagent's never arrive. The process itself prices every call as it ends, with
 * the organisation's own rates if there are any, so Desks asks it and keeps no price list.
 */

/** What a conversation has cost so far, subagents included, give or take `errorUsd`. */
export interface RunningCost {
  usd: number;
  errorUsd: number;
}

/** The SDK declares the `get_session_cost` request, but has no method for it. */
interface Requester {
  request(request: { subtype: 'get_session_cost' }): Promise<unknown>;
}

const summarySchema = z.object({ response: z.object({ text: z.string() }) });

/** Asks the process. It answers within a millisecond, also in mid-turn, and calls no server. */
export async function askRunningCost(query: Query): Promise<RunningCost> {
  const reply = await (query as unknown as Requester).request({ subtype: 'get_session_cost' });
  return costInSummary(summarySchema.parse(reply).response.text);
}

export function costInSummary(text: string): RunningCost {
  const [, whole, fraction] = /cost: *\$(\d+)\.(\d+)/i.exec(text) ?? [];
  if (whole === undefined || fraction === undefined) {
    throw new Error(`No cost in Claude Code's summary: ${text.slice(0, 80)}`);
  }
  return { usd: Number(`${whole}.${fraction}`), errorUsd: 0.5 / 10 ** fraction.length };
}

/**
 * What a resumed conversation had cost before this process; to be asked ahead of its first message.
 * The exact figure is asked for only where it is billed: on a subscription that request would also
 * query claude.ai.
 */
export async function askStartingCost(query: Query, isMetered: boolean): Promise<RunningCost> {
  if (!isMetered) return askRunningCost(query);
  return query
    .usage_EXPERIMENTAL_MAY_CHANGE_DO_NOT_RELY_ON_THIS_API_YET({ skipBehaviors: true })
    .then(({ session }) => ({ usd: session.total_cost_usd, errorUsd: 0 }))
    .catch(() => askRunningCost(query));
}

/** What one of the process's records says of its cost. `changed`: it is worth asking now. */
export function costNewsIn(record: SDKMessage): RunningCost | 'changed' | 'reset' | undefined {
  switch (record.type) {
    case 'result':
      return { usd: record.total_cost_usd, errorUsd: 0 };
    case 'conversation_reset':
      return 'reset';
    case 'stream_event': {
      // The call that ends a turn is followed by the result, which asking would only delay.
      const { event } = record;
      const goesOn = event.type === 'message_delta' && event.delta.stop_reason !== 'end_turn';
      return goesOn ? 'changed' : undefined;
    }
    // A subagent's calls are not streamed.
    case 'assistant':
    case 'user':
      return record.parent_tool_use_id === null ? undefined : 'changed';
    default:
      return undefined;
  }
}
