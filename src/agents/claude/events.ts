import type {
  SDKAssistantMessage,
  SDKAssistantMessageError,
  SDKMessage,
  SDKResultMessage,
  SDKUserMessage,
} from '@anthropic-ai/claude-agent-sdk/core';
import { isRecord } from '../../base/validate';
import type { AgentEvent, Trouble } from '../../core/agent/events';
import { planLimitsIn } from './plan-limits';
import { toolUseOf } from './tool-use';

export function eventsIn(record: SDKMessage): AgentEvent[] {
  switch (record.type) {
    case 'system':
      return systemEvents(record);
    case 'assistant':
      return assistantEvents(record);
    case 'user':
      if (!('isReplay' in record)) return toolResults(record);
      if (record.origin?.kind === 'task-notification') return reportsIn(record);
      return [{ type: 'taken', messageId: record.uuid }];
    case 'stream_event': {
      const { event, parent_tool_use_id: parent } = record;
      if (parent || event.type !== 'content_block_delta') return [];
      return event.delta.type === 'text_delta'
        ? [{ type: 'text-delta', text: event.delta.text }]
        : [];
    }
    case 'rate_limit_event': {
      const { status, resetsAt, isUsingOverage } = record.rate_limit_info;
      const use: AgentEvent = { type: 'plan-use', limits: planLimitsIn(record.rate_limit_info) };
      if (status !== 'rejected' || isUsingOverage) return [use];
      return [use, { type: 'trouble', trouble: 'rate-limit', until: resetsAt && resetsAt * 1000 }];
    }
    case 'result':
      return [turnEnd(record)];
    default:
      return earlyReceipt(record);
  }
}

/** The replay of a message comes only once the model answers. This undeclared record comes at once. */
function earlyReceipt(record: object): AgentEvent[] {
  const { type, state, command_uuid: id } = record as Record<string, unknown>;
  const isReceipt = type === 'command_lifecycle' && state === 'started' && typeof id === 'string';
  return isReceipt ? [{ type: 'taken', messageId: id }] : [];
}

function systemEvents(record: SDKMessage & { type: 'system' }): AgentEvent[] {
  switch (record.subtype) {
    case 'init':
      return [
        { type: 'turn-started', sessionId: record.session_id, version: record.claude_code_version },
      ];
    case 'api_retry': {
      const resetsAt = record.usage_limit?.resets_at;
      const until = resetsAt ? resetsAt * 1000 : Date.now() + record.retry_delay_ms;
      // What Claude Code tries again is worth trying again.
      const trouble = troubleOf(record.error, 'outage');
      return [{ type: 'trouble', trouble, until, attempt: record.attempt }];
    }
    case 'background_tasks_changed': {
      const tasks = record.tasks
        .filter(({ ambient }) => !ambient)
        .map(({ task_id: id, description, task_type: type }) => ({
          id,
          description,
          isSubagent: type === 'local_agent' || type === 'local_workflow',
        }));
      return [{ type: 'tasks', tasks }];
    }
    case 'session_state_changed':
      return record.state === 'idle' ? [{ type: 'idle' }] : [];
    case 'compact_boundary':
      return [{ type: 'compacted' }];
    default:
      return [];
  }
}

function assistantEvents({
  message,
  error,
  parent_tool_use_id,
}: SDKAssistantMessage): AgentEvent[] {
  const bySubagent = parent_tool_use_id !== null;
  // The text of such a message is the error's, not the model's.
  if (error) return bySubagent ? [] : [{ type: 'trouble', trouble: troubleOf(error, 'other') }];
  return message.content.flatMap((block): AgentEvent[] => {
    if (block.type === 'text') return bySubagent ? [] : [{ type: 'text', text: block.text }];
    if (block.type !== 'tool_use') return [];
    const input = isRecord(block.input) ? block.input : {};
    return [{ type: 'tool-call', id: block.id, bySubagent, ...toolUseOf(block.name, input) }];
  });
}

function reportsIn({ message }: Pick<SDKUserMessage, 'message'>): AgentEvent[] {
  const taskId = /<task-id>(.+?)<\/task-id>/.exec(JSON.stringify(message.content))?.[1];
  return taskId ? [{ type: 'report-read', taskId }] : [];
}

function toolResults({ message }: SDKUserMessage): AgentEvent[] {
  if (typeof message.content === 'string') return [];
  return message.content.flatMap((block): AgentEvent[] => {
    if (block.type !== 'tool_result') return [];
    const { content = '', tool_use_id: id, is_error: isError = false } = block;
    const text =
      typeof content === 'string'
        ? content
        : content.map((part) => (part.type === 'text' ? part.text : `[${part.type}]`)).join('\n');
    // Claude Code marks its own errors for the model.
    const plain = text.replace(/^<tool_use_error>([^]*)<\/tool_use_error>$/, '$1');
    return [{ type: 'tool-result', id, text: isError ? plain : text, isError }];
  });
}

/** A failed turn can have the subtype "success": only `is_error` tells. */
function turnEnd(result: SDKResultMessage): AgentEvent {
  const uses = Object.values(result.modelUsage);
  const sum = (key: 'inputTokens' | 'outputTokens'): number =>
    uses.reduce((total, use) => total + use[key], 0);
  const isSuccess = result.subtype === 'success';
  return {
    type: 'turn-ended',
    text: isSuccess ? result.result : result.errors.join('\n') || result.subtype,
    isError: !isSuccess || result.is_error,
    isOwn: result.origin?.kind === 'task-notification',
    isCutOff: result.stop_reason === 'max_tokens',
    deniedCalls: result.permission_denials.map(({ tool_use_id: id }) => id),
    tokens: { input: sum('inputTokens'), output: sum('outputTokens') },
  };
}

function troubleOf(error: SDKAssistantMessageError, otherwise: Trouble): Trouble {
  if (error === 'overloaded' || error === 'server_error') return 'outage';
  if (error === 'rate_limit') return 'rate-limit';
  return error === 'authentication_failed' ? 'sign-in' : otherwise;
}
