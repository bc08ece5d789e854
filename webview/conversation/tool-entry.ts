import { isRecord } from '../../src/base/validate';
import type { Entry } from '../../src/core/desk/entry';

export type ToolEntry = Entry & { kind: 'tool' };
type Fields = Record<string, unknown>;

/** Whether the desk tried to finish a ticket that stays unfinished, as when its check fails. */
export function leftUnfinished({ tool, result }: ToolEntry): boolean {
  return tool === 'mcp__desks__finish_ticket' && result?.text.startsWith('NOT DONE:') === true;
}

/** A tool's input. A very long one was cut short, and can only be shown as it is. */
export function fieldsOf(input: string): Fields | undefined {
  try {
    return JSON.parse(input) as Fields;
  } catch {
    return undefined;
  }
}

/** The file that a call is about, with the line where it starts to read. */
export function fileIn({ file_path, notebook_path, offset }: Fields): string | undefined {
  const file = file_path ?? notebook_path;
  if (typeof file !== 'string') return undefined;
  return typeof offset === 'number' && offset > 0 ? `${file}:${offset}` : file;
}

/** What a call asks the user. */
export function questionsIn({ tool, input }: ToolEntry): string[] {
  if (tool !== 'AskUserQuestion') return [];
  return [fieldsOf(input)?.questions]
    .flat()
    .filter(isRecord)
    .flatMap(({ question }) => (typeof question === 'string' ? question : []));
}
