import type { SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';

/**
 * Finds a turn's answer. Claude Code reports only the last text, which is the second half of a reply
 * that hit `max_tokens`, or what the model said to a Stop hook that sent it back.
 */
export class AnswerReader {
  /** What the model had said each time it was cut off, since it last used a tool. */
  private cutOff = '';
  private latest = '';
  private beforeStopHook = '';

  read(record: SDKMessage): void {
    if (!('parent_tool_use_id' in record) || record.parent_tool_use_id) return;
    if (record.type === 'stream_event') {
      if (record.event.type === 'message_delta') this.stopped(record.event.delta.stop_reason);
    } else if (record.type === 'assistant' && !record.error) {
      for (const block of record.message.content) {
        if (block.type === 'text') this.latest = block.text;
        if (block.type === 'tool_use') this.cutOff = '';
      }
      // Only a reply that was not streamed has its reason here.
      this.stopped(record.message.stop_reason);
    } else if (record.type === 'user' && record.isSynthetic) {
      const [first] = record.message.content;
      if (typeof first !== 'object' || first.type !== 'text') return;
      if (first.text.startsWith('Stop hook')) this.beforeStopHook ||= this.cutOff + this.latest;
    }
  }

  /** The answer of the turn that has just ended with `lastText`. */
  take(lastText: string): string {
    // With nothing said since the last cut, `lastText` is the end of what is kept already.
    const whole = this.cutOff ? this.cutOff + this.latest : lastText;
    const answer = this.beforeStopHook || whole;
    this.cutOff = this.latest = this.beforeStopHook = '';
    return answer;
  }

  private stopped(reason: string | null): void {
    if (reason === 'max_tokens') this.cutOff += this.latest;
    if (reason === 'max_tokens' || reason === 'tool_use') this.latest = '';
  }
}
