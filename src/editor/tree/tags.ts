import type { Row } from './row';

/** A row's tags, as `when` clauses match them. */
export function tagText({ tags }: Row): string | undefined {
  return tags?.map((tag) => `<${tag}>`).join('');
}

/** The kinds of rows that there are, for `whileRow`. Rows that are listed only on demand do not count. */
export function kindsOf(rows: readonly Row[]): string {
  const below = (row: Row): string[] => [
    tagText(row) ?? '',
    ...(typeof row.children === 'object' ? row.children.flatMap(below) : []),
  ];
  return [...new Set(rows.flatMap(below))].join(',');
}
