import { isUtf8 } from 'node:buffer';
import type { CellValue } from 'read-excel-file/node';
import { isUtf16 } from './kinds';

/** Excel saves CSV in its country's old encoding. Japanese bytes may pass for Korean, so it is first. */
const oldEncodings = [
  { name: 'cp932', words: /[\p{sc=Han}\u3040-\u30ff]{2,}/gu },
  { name: 'cp949', words: /\p{sc=Hangul}{2,}/gu },
];

export async function decoded(bytes: Buffer): Promise<string> {
  const { default: iconv } = await import('iconv-lite');
  const readsWell = ({ name, words }: (typeof oldEncodings)[number]): boolean => {
    const text = iconv.decode(bytes, name);
    const count = (pattern: RegExp): number => text.length - text.replace(pattern, '').length;
    return !text.includes('\uFFFD') && count(words) * 2 > count(/\P{ASCII}/gu);
  };
  const unicode = isUtf8(bytes) ? 'utf-8' : isUtf16(bytes) ? 'utf-16' : undefined;
  const encoding = unicode ?? oldEncodings.find(readsWell)?.name ?? 'windows-1252';
  return iconv.decode(bytes, encoding).replaceAll('\r\n', '\n');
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
