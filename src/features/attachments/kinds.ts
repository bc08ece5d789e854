import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';

type Kind = 'picture' | 'pdf' | 'spreadsheet' | 'text';

interface Format {
  kind: Kind;
  /** Claude Code goes by a file's name. The first of these is added where none fits. */
  endings: [string, ...string[]];
}

/** How each format begins, read as Latin-1. */
const formats: (Format & { start: RegExp })[] = [
  { kind: 'picture', endings: ['.png'], start: /^\x89PNG\r\n/ },
  { kind: 'picture', endings: ['.jpg', '.jpeg'], start: /^\xff\xd8\xff/ },
  { kind: 'picture', endings: ['.gif'], start: /^GIF8[79]a/ },
  { kind: 'picture', endings: ['.webp'], start: /^RIFF.{4}WEBP/s },
  { kind: 'pdf', endings: ['.pdf'], start: /^(\xef\xbb\xbf)?\s*%PDF-/ },
];
const spreadsheet: Format = { kind: 'spreadsheet', endings: ['.xlsx', '.xlsm'] };

/** What a file holds, by its bytes, and a name that says so. Any other kind is refused. */
export function identify(name: string, bytes: Buffer): { kind: Kind; name: string } {
  if (bytes.length === 0) throw new InputError(t('{0} is empty.', name));
  const head = bytes.toString('latin1', 0, 8192);
  const isWorkbook = head.startsWith('PK') && bytes.includes('xl/workbook.xml');
  const format = isWorkbook ? spreadsheet : formats.find(({ start }) => start.test(head));
  if (format) {
    return { kind: format.kind, name: isNamed(name, format) ? name : name + format.endings[0] };
  }
  if ([...formats, spreadsheet].some((each) => isNamed(name, each))) {
    throw new InputError(t('{0} is damaged, locked by a password, or wrongly named.', name));
  }
  if (utf16Of(bytes)) return { kind: 'text', name };
  if (!head.includes('\0')) {
    if (isUtf8(bytes)) return { kind: 'text', name };
    // A guess at an older encoding can turn names into other letters, and nobody would be told.
    const why = t('{0} is not UTF-8 text. Save it with the encoding UTF-8.', name);
    throw new InputError(`${why} ${t('In Excel, save it as .xlsx or as "CSV UTF-8".')}`);
  }
  throw new InputError(
    t(
      'A desk cannot read {0}. Save it as a PDF, a picture (PNG, JPEG, GIF, WebP), a spreadsheet (.xlsx, .csv) or text.',
      name,
    ),
  );
}

/** The text of a file that `identify` takes for text. */
export function decoded(bytes: Buffer): string {
  return new TextDecoder(utf16Of(bytes) ?? 'utf-8').decode(bytes).replaceAll('\r\n', '\n');
}

/** The UTF-16 that a file's first bytes declare, if they do. */
function utf16Of(bytes: Buffer): string | undefined {
  return { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
}

export function isSpreadsheet(file: string): boolean {
  return isNamed(file, spreadsheet);
}

function isNamed(file: string, { endings }: Format): boolean {
  return endings.includes(path.extname(file).toLowerCase());
}
