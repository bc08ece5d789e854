import { eastAsianWidth } from 'get-east-asian-width';
import { gist } from '../base/excerpt';

/** Text from files and models must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** Text for a table's cell. */
export function oneLine(text: string, length = 80): string {
  return gist(text, length);
}

/** The cells that a terminal gives a text: two for a Korean or Japanese letter and for an emoji. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const letters = Array.from(text.normalize().replace(/[\p{M}\p{Cf}]/gu, ''));
  return letters.reduce((sum, letter) => sum + eastAsianWidth(letter.codePointAt(0) ?? 0), 0);
}

/** Aligned columns. */
export function table(rows: readonly (readonly string[])[]): string {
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
