import type { Entry } from '../../src/desk/entry';

export type Talk =
  | {
      kind: 'ask';
      to: string;
      question: string;
      outcome: 'waiting' | 'answered' | 'pending' | 'failed';
    }
  | { kind: 'reply'; answer: string; declined: boolean };

/** The question or answer in a tool call, if it is one desk speaking to another. */
export function talkIn({ tool, input, result }: Entry & { kind: 'tool' }): Talk | undefined {
  if (tool !== 'mcp__desks__ask' && tool !== 'mcp__desks__reply') return undefined;
  const { to, question, answer, decline } = fieldsOf(input);
  if (typeof to === 'string' && typeof question === 'string') {
    return { kind: 'ask', to, question, outcome: outcomeOf(result) };
  }
  if (typeof answer !== 'string' || result?.isError) return undefined;
  return { kind: 'reply', answer, declined: decline === true };
}

function outcomeOf(result?: {
  text: string;
  isError: boolean;
}): (Talk & { kind: 'ask' })['outcome'] {
  if (!result) return 'waiting';
  if (result.isError || result.text.startsWith('NO ANSWER (')) return 'failed';
  return result.text.startsWith('PENDING (') ? 'pending' : 'answered';
}

function fieldsOf(input: string): Record<string, unknown> {
  try {
    return JSON.parse(input) as Record<string, unknown>;
  } catch {
    // A very long input is cut short, and is then shown as any other call.
    return {};
  }
}
