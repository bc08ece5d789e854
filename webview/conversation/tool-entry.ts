import type { Entry } from '../../src/core/desk/entry';

export type ToolEntry = Entry & { kind: 'tool' };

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
