import type { CellValue } from 'read-excel-file/node';
import { InputError } from '../../base/errors';
import { mebibyte } from '../../base/text';

const maxUnpackedBytes = 64 * mebibyte;
const maxCells = 5_000_000;

/** Each sheet under its name, as CSV. A formula gives the value that was last saved with it. */
export async function spreadsheetText(bytes: Buffer): Promise<string> {
  const { default: readWorkbook } = await import('read-excel-file/node');
  const sheets = await readWorkbook(await prepared(bytes), { trim: false });
  return (
    sheets
      // A sheet that is only a chart has no data.
      .filter(({ data }) => Array.isArray(data))
      .map(({ sheet, data }) => {
        const rows = data.map((row) => row.map(fieldOf).join(','));
        return [`# Sheet ${JSON.stringify(sheet)}, ${rows.length} rows`, ...rows, ''].join('\n');
      })
      .join('\n')
  );
}

/** The workbook's data alone. The reader holds every cell up to the last one, and a small file can have a far one. */
async function prepared(bytes: Buffer): Promise<Buffer> {
  const { unzipSync, zipSync } = await import('fflate');
  const tooLarge = new InputError(
    'The spreadsheet is too large. Save the part that matters as a CSV file.',
  );
  let [size, cells] = [0, 0];
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      if ((size += originalSize) > maxUnpackedBytes) throw tooLarge;
      return true;
    },
  });
  for (const [name, part] of Object.entries(parts)) {
    if (!name.includes('worksheets/')) continue;
    const xml = Buffer.from(part).toString('latin1');
    cells += cellsSpannedBy(xml);
    parts[name] = Buffer.from(withoutFalseBlanks(xml), 'latin1');
  }
  if (cells > maxCells) throw tooLarge;
  return Buffer.from(zipSync(parts, { level: 0 }));
}

function cellsSpannedBy(xml: string): number {
  let [rows, columns] = [0, 0];
  for (const [, letters = '', row] of xml.matchAll(
    /[<:]c\s[^<>]*?\br=["']([A-Z]+)(\d+)[^<>]*(?<!\/)>/g,
  )) {
    const column = Array.from(letters).reduce(
      (sum, letter) => sum * 26 + parseInt(letter, 36) - 9,
      0,
    );
    [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
  }
  return rows * columns;
}

/** The reader takes an error for a blank, and so a formula that a script saved without its value. */
function withoutFalseBlanks(xml: string): string {
  return xml
    .replace(/(<c [^<>]*\bt=")e"/g, '$1str"')
    .replace(
      /<c (r="\w+")[^<>]*><f>([^<]+)<\/f>(?:<v ?\/>)?<\/c>/g,
      (cell, at: string, formula: string) =>
        cell.includes(' t="str"') ? cell : `<c ${at} t="str"><v>=${formula}</v></c>`,
    );
}

/** Excel counts days from its day zero, with no time zone. So few of them are a time or a duration. */
function momentOf(date: Date): string {
  const ms = Math.round(date.getTime() / 1000) * 1000;
  const [day, time] = [
    new Date(ms).toISOString().slice(0, 10),
    new Date(ms).toISOString().slice(11, 19),
  ];
  const hours = Math.floor((ms - Date.UTC(1899, 11, 30)) / 3_600_000);
  if (hours >= 0 && hours < 24 * 366) return `${hours}${time.slice(2)}`;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

function fieldOf(cell: CellValue | null): string {
  if (cell instanceof Date) return momentOf(cell);
  // Excel shows 15 digits, and so hides the noise of binary fractions.
  if (typeof cell === 'number')
    return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  const text = String(cell ?? '');
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
