import { builtInTools, hasTool, toolNamedBy } from '../../agents/claude/tools';
import type { Desk } from '../../core/team/team';

/** Which desk has which tool. */
export interface Matrix {
  tools: string[];
  rows: {
    desk: string;
    /** Its definition names no limit, so it also gets every tool that is not a column. */
    hasEverything: boolean;
    has: boolean[];
  }[];
}

/** Always shown, the most powerful first, so that an empty column tells something too. */
const mainTools = [
  'Bash',
  'Write',
  'Edit',
  'Read',
  'Grep',
  'Glob',
  'WebFetch',
  'WebSearch',
  'Agent',
];

/** The tools of one MCP server share a column. Unknown tools have none, nor SendMessage, which `ask` replaces. */
export function toolMatrix(desks: readonly Desk[]): Matrix {
  const columnsOf = (desk: Desk): string[] =>
    (desk.tools ?? [])
      .map(toolNamedBy)
      .filter((name) => (builtInTools.has(name) || name.startsWith('mcp__')) && hasTool(desk, name))
      .filter((name) => name !== 'SendMessage')
      .map((name) => name.split('__', 2).join('__'));
  const tools = [...new Set([...mainTools, ...desks.flatMap(columnsOf).sort()])];
  const rows = desks.map((desk) => {
    const listed = columnsOf(desk);
    return {
      desk: desk.name,
      hasEverything: desk.tools === undefined,
      has: tools.map((tool) => listed.includes(tool) || hasTool(desk, tool)),
    };
  });
  return { tools, rows };
}
