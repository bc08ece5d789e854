import { isUtf8 } from 'node:buffer';
import type { CellValue } from 'read-excel-file/node';

/** Excel saves a Korean or Japanese CSV file in that country's old encoding. */
export async function decoded(bytes: Buffer): Promise<string> {
  const encoding = isUtf8(bytes)
    ? 'utf-8'
    : (await import('chardet')).detect(bytes.subarray(0, 1 << 20));
  return new TextDecoder(encoding ?? undefined).decode(bytes).replaceAll('\r\n', '\n');
}

/** Each sheet under its name, as CSV. A formula gives the value that was last saved with it. */
export async function spreadsheetText(bytes: Buffer): Promise<string> {
  const { default: readWorkbook } = await import('read-excel-file/node');
  const sheets = await readWorkbook(bytes, { trim: false });
  return sheets
    .map(({ sheet, data }) => {
      const rows = data.map((row) => row.map(fieldOf).join(','));
      return [`# Sheet ${JSON.stringify(sheet)}, ${rows.length} rows`, ...rows, ''].join('\n');
    })
    .join('\n');
}

function fieldOf(cell: CellValue | null): string {
  if (cell instanceof Date) {
    // It is stored as a fraction of a day, with no time zone.
    const rounded = new Date(Math.round(cell.getTime() / 1000) * 1000);
    return rounded
      .toISOString()
      .slice(0, 19)
      .replace('T', ' ')
      .replace(/ 00:00:00$|^1899-12-3. /, '');
  }
  // Excel shows 15 digits, and so hides the noise of binary fractions.
  if (typeof cell === 'number')
    return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  const text = String(cell ?? '');
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
