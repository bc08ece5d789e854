import type { SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { AgentEvent } from '../../core/agent/events';

/** Follows how full a conversation's context is. Only a turn's result says how much it holds. */
export class ContextReader {
  private model = '';
  private tokens?: number;
  private limit?: number;

  read(record: SDKMessage): AgentEvent[] {
    if (record.type === 'system' && record.subtype === 'init') this.model = record.model;
    if (record.type === 'system' && record.subtype === 'compact_boundary') {
      this.tokens = record.compact_metadata.post_tokens ?? 0;
    }
    if (record.type === 'assistant' && record.parent_tool_use_id === null) {
      const { usage } = record.message;
      const cached =
        (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);
      // A message that Claude Code makes up itself counts nothing.
      this.tokens = usage.input_tokens + cached + usage.output_tokens || this.tokens;
    }
    if (record.type !== 'result') return [];
    const uses = record.modelUsage;
    this.limit = (uses[this.model] ?? Object.values(uses)[0])?.contextWindow ?? this.limit;
    const { model, tokens, limit } = this;
    return tokens !== undefined && limit ? [{ type: 'context', model, tokens, limit }] : [];
  }
}
