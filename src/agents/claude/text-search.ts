import type { ToolUse } from '../../core/agent/tool-use';

export interface TextSearch {
  /** A regular expression. */
  pattern: string;
  /** The files that it is limited to, if any. */
  globs: string[];
}

/** For a call that searches files and shows the lines that it finds. */
export function textSearchOf({ tool, input }: ToolUse): TextSearch | undefined {
  const { pattern, glob, output_mode: mode } = input;
  if (tool !== 'Grep' || mode !== 'content' || typeof pattern !== 'string') return undefined;
  const globs = typeof glob === 'string' ? (glob.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? []) : [];
  return { pattern, globs: globs.filter((each) => !each.startsWith('!')) };
}
