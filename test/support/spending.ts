import type { Reply } from '../../src/agents/claude/scripted/model';
import type { ModelRequest } from '../../src/agents/claude/scripted/request';
import { rehearsalScript } from '../../src/features/rehearsal/script';
import { call, type TestScript } from './office';

/** Front matter for a model that every supported Claude Code prices alike: $3 and $15 a million tokens. */
export const pricedModel = 'model: claude-sonnet-4-6';
const usage = { input_tokens: 1111, output_tokens: 19_999 };
/** Just over 30 cents, and no round figure, so that rounding would show. */
export const callUsd = (usage.input_tokens * 3 + usage.output_tokens * 15) / 1e6;

/** Gives each reply of a script the same usage, and keeps the model's own count. */
export function billed(script?: TestScript) {
  const model = {
    calls: 0,
    usd: () => model.calls * callUsd,
    async script(request: ModelRequest): Promise<Reply> {
      const reply = (await script?.(request)) ?? rehearsalScript(request);
      model.calls++;
      return { ...(typeof reply === 'string' ? { text: reply } : reply), usage };
    },
  };
  return model;
}

/** One more step of a loop that never ends. */
export function oneMoreStep({ calls }: ModelRequest) {
  return call('Glob', { pattern: `step-${calls.length}` });
}

export function subagent(prompt: string, inBackground: boolean) {
  return call('Agent', {
    description: 'Help',
    prompt,
    subagent_type: 'general-purpose',
    run_in_background: inBackground,
  });
}
