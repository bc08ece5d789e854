export type Severity = 'error' | 'warning' | 'info';

/** Each check's id, and how grave it usually is. docs/reference/team.md explains them. */
export const rules = {
  'not-loaded': 'error',
  misread: 'warning',
  'duplicate-name': 'error',
  shadowed: 'info',
  'not-inherited': 'info',
  'tools-omitted': 'info',
  'unknown-tool': 'warning',
  'bypass-permissions': 'warning',
  'cannot-reply': 'warning',
  'routing-overlap': 'warning',
  'vague-description': 'warning',
  'write-overlap': 'warning',
  secret: 'warning',
  'missing-import': 'warning',
  'handoff-oversize': 'warning',
  'handoff-stale': 'info',
  'claude-md-long': 'warning',
  org: 'error',
  'session-end-hook': 'warning',
  config: 'error',
} as const satisfies Record<string, Severity>;

export type Rule = keyof typeof rules;

/** A file's text as an editor holds it: without a BOM, and perhaps not saved. */
export interface Source {
  file: string;
  text: string;
}

/** Offsets in a text. */
export type Span = readonly [start: number, end: number];

/** A file's whole text after a quick fix. The file may be another, or new. */
export interface Fix extends Source {
  title: string;
}

export interface Finding {
  rule: Rule;
  severity: Severity;
  source: Source;
  span: Span;
  message: string;
  /** Works out the quick fix, if a safe one exists. Only an editor asks, and only for one line. */
  fix?: () => Fix | undefined;
}

export function finding(
  rule: Rule,
  source: Source,
  span: Span,
  message: string,
  more?: Partial<Pick<Finding, 'severity' | 'fix'>>,
): Finding {
  return { rule, severity: rules[rule], source, span, message, ...more };
}

export function replacing({ file, text }: Source, span: Span, by: string, title: string): Fix {
  return { title, file, text: text.slice(0, span[0]) + by + text.slice(span[1]) };
}

/** The line and column of an offset, counted from 1. */
export function positionAt(text: string, offset: number): { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return { line, column: offset - lineStart + 1 };
}

/** The span of a line, counted from 1, without its line end. */
export function lineSpan(text: string, line: number): Span {
  let start = 0;
  for (let left = line - 1; left > 0 && text.includes('\n', start); left--) {
    start = text.indexOf('\n', start) + 1;
  }
  const rest = /[^\r\n]*/y;
  rest.lastIndex = start;
  return [start, start + (rest.exec(text)?.[0].length ?? 0)];
}
