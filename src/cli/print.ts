import { gist } from '../files/excerpt';

/** Text from files and models must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** Text for a table's cell. */
export function oneLine(text: string, length = 80): string {
  return gist(text, length);
}

const wide = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF00-\uFF60]/g;

/** Aligned columns. Korean and Japanese characters take two cells. */
export function table(rows: readonly (readonly string[])[]): string {
  const widthOf = (cell: string): number => cell.length + (cell.match(wide)?.length ?? 0);
  const widths: number[] = [];
  for (const row of rows) {
    for (let column = 0; column < row.length - 1; column++) {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(row[column] ?? ''));
    }
  }
  const padded = (cell: string, column: number, row: readonly string[]): string =>
    column === row.length - 1 ? cell : cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell));
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}
