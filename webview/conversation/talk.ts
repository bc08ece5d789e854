import type { Entry } from '../../src/core/desk/entry';

export type ToolEntry = Entry & { kind: 'tool' };

/** What one desk that was asked has said. `text` is its answer, or why there is none. */
export interface Response {
  desk: string;
  outcome: 'waiting' | 'answered' | 'pending' | 'failed';
  text: string;
}

export type Talk =
  | { kind: 'ask'; question: string; responses: Response[] }
  | { kind: 'reply'; answer: string; declined: boolean };

/** The question or answer in a tool call, if it is one desk speaking to others. */
export function talkIn({ tool, input, result }: ToolEntry): Talk | undefined {
  if (!/^mcp__desks__(ask|ask_many|reply)$/.test(tool)) return undefined;
  const { to, question, answer, decline } = fieldsOf(input) ?? {};
  if (typeof answer === 'string' && !result?.isError) {
    return { kind: 'reply', answer, declined: decline === true };
  }
  if (typeof question !== 'string') return undefined;
  if (typeof to === 'string') return { kind: 'ask', question, responses: [responseOf(to, result)] };
  if (!Array.isArray(to)) return undefined;

  const desks = to.map(String);
  if (!result || result.isError) {
    return { kind: 'ask', question, responses: [responseOf(desks.join(', '), result)] };
  }
  const responses = sectionsOf(result.text, desks).map(({ desk, text }) =>
    responseOf(desk, { text, isError: false }),
  );
  return responses.length > 0 ? { kind: 'ask', question, responses } : undefined;
}

/** Whether the desk tried to finish a ticket that stays unfinished, as when its check fails. */
export function leftUnfinished({ tool, result }: ToolEntry): boolean {
  return tool === 'mcp__desks__finish_ticket' && result?.text.startsWith('NOT DONE:') === true;
}

/** A tool's input. A very long one was cut short, and can only be shown as it is. */
export function fieldsOf(input: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(input) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}

function responseOf(desk: string, result: ToolEntry['result']): Response {
  if (!result) return { desk, outcome: 'waiting', text: '' };
  const { text, isError } = result;
  const reason = /^NO ANSWER \(\w+\) from .*?: (.*)/s.exec(text)?.[1];
  if (isError || reason !== undefined) return { desk, outcome: 'failed', text: reason ?? text };
  return { desk, outcome: text.startsWith('PENDING (') ? 'pending' : 'answered', text };
}

/** `ask_many` puts each result under "## DESK". An answer may have headings of its own. */
function sectionsOf(text: string, desks: string[]): { desk: string; text: string }[] {
  const unseen = new Set(desks.map((desk) => `## ${desk}`));
  const sections: { desk: string; lines: string[] }[] = [];
  for (const line of text.split('\n')) {
    if (unseen.delete(line)) sections.push({ desk: line.slice(3), lines: [] });
    else if (sections.length === 0) return [];
    else sections.at(-1)?.lines.push(line);
  }
  return sections.map(({ desk, lines }) => ({ desk, text: lines.join('\n').trim() }));
}
