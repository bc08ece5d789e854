import { readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import {
  attachBytes,
  attachFile,
  splitAttachments,
  withAttachments,
} from '../../../src/features/attachments';
import { findFiles } from '../../../src/features/attachments/find';
import { decoded, identify } from '../../../src/features/attachments/kinds';
import { fitInOneMessage } from '../../../src/features/attachments/pdf';
import { spreadsheetText } from '../../../src/features/attachments/spreadsheet';
import { pdf, png, xlsx } from '../../support/attachments';
import { scratchFolder } from '../../support/folder';

test('any names come back out of the text, whatever its line ends', () => {
  const name = fc.string({
    unit: fc.constantFrom(...'a가 %2#?<>[]()\\&*\n\u2028📎/.'),
    minLength: 1,
  });
  fc.assert(
    fc.property(
      fc.uniqueArray(name, { minLength: 1 }),
      fc.constantFrom('\n', '\r\n'),
      (files, end) => {
        const whole = withAttachments('See these', files).replaceAll('\n', end);
        expect(splitAttachments(whole)).toEqual({ text: 'See these', files });
      },
    ),
  );
});

test('a file is kept once, out of git, under a harmless name that tells its kind', () => {
  using folder = scratchFolder();
  const kept = attachBytes(folder.path, '../..\\.영수증 #1', png());

  expect(kept).toMatch(/^\.claude\/attachments\/\w{8}\/영수증 _1\.png$/);
  expect(attachBytes(folder.path, '영수증 #1', png())).toBe(kept);
  expect(attachBytes(folder.path, '영수증 #1', png(5))).not.toBe(kept);
  expect(readFileSync(path.join(folder.path, kept))).toEqual(png());
  expect(readFileSync(path.join(folder.path, '.claude/attachments/.gitignore'), 'utf8')).toBe(
    '*\n',
  );
});

test('a file of the folder stays in place', () => {
  using folder = scratchFolder({ 'docs/plan.md': '# Plan' });
  expect(attachFile(folder.path, path.join(folder.path, 'docs/plan.md'))).toBe('docs/plan.md');
  expect(readdirSync(folder.path)).toEqual(['docs']);
});

test.each([
  ['letter.docx', 'PK\x03\x04\0\0word/', 'A desk cannot read letter.docx. Save it as a PDF'],
  ['locked.xlsx', '\xd0\xcf\x11\xe0\0', 'locked.xlsx is damaged, locked by a password'],
  ['photo.JPG', '<html>', 'photo.JPG is damaged'],
  ['cp949.csv', '1,\xb3\xb2,\xbf\xf9\r\n', 'cp949.csv is not UTF-8 text'],
  [
    'cp932.csv',
    `${'1,a\r\n'.repeat(2000)}2,\xd4\xcf\xc0\xde`,
    'save it as .xlsx or as "CSV UTF-8"',
  ],
  ['blank.txt', '', 'blank.txt is empty'],
  ['film.txt', undefined, 'film.txt is too large to attach. The limit is 20 MB.'],
])('%s is refused with its cause, and nothing is kept', (name, start, message) => {
  using from = scratchFolder({ [name]: Buffer.from(start ?? '', 'latin1') });
  using folder = scratchFolder();
  if (start === undefined) truncateSync(path.join(from.path, name), 21 * 2 ** 20);

  expect(() => attachFile(folder.path, path.join(from.path, name))).toThrow(message);
  expect(readdirSync(folder.path)).toEqual([]);
});

test('nothing is written through a link that leaves the folder', () => {
  using outside = scratchFolder();
  using folder = scratchFolder({ '.claude/desks.json': '{}' });
  symlinkSync(outside.path, path.join(folder.path, '.claude/attachments'), 'junction');
  expect(() => attachBytes(folder.path, 'a.png', png())).toThrow('leads out of this folder');
});

test.each([
  ['UTF-8', (text: string) => Buffer.from(text)],
  ['UTF-16LE', (text: string) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', (text: string) => Buffer.from(text, 'utf16le').swap16()],
])('text that Excel saved as %s reads as it was typed', (_, encode) => {
  const bytes = encode('\uFEFF품목,価格\r\n');
  expect(identify('a.csv', bytes).kind).toBe('text');
  expect(decoded(bytes)).toBe('품목,価格\n');
});

test('a spreadsheet reads as a person sees it', async () => {
  const workbook = xlsx({
    주문: [
      ['007', 'a, "b"', 0.1 + 0.2, 1234567890123456],
      [{ serial: 46391 }, { serial: 46391.4 }, { serial: 1.5 }],
      [
        { xml: 't="e"><f>1/0</f><v>#DIV/0!</v>' },
        { xml: '><f>C1*2</f><v />' },
        { xml: '><f>C1*2</f><v>0.6</v>' },
      ],
    ],
    Empty: [],
  });
  expect((await spreadsheetText(workbook)).split('\n')).toEqual([
    '# Sheet "주문", 3 rows',
    '007,"a, ""b""",0.3,1234567890123456',
    '2027-01-04,2027-01-04 09:36:00,36:00:00,',
    '#DIV/0!,=C1*2,0.6,',
    '',
    '# Sheet "Empty", 0 rows',
    '',
  ]);
});

test('a stray cell in the far corner is refused, and does not fill the memory', async () => {
  const parts = unzipSync(xlsx({ Stray: [['a'], ['b']] }));
  const name = 'xl/worksheets/sheet1.xml';
  const far = strFromU8(parts[name]!).replace('"2"', '"1048576"').replace('A2', 'XFD1048576');
  const bytes = Buffer.from(zipSync({ ...parts, [name]: strToU8(far) }));
  await expect(spreadsheetText(bytes)).rejects.toThrow('too large');
});

test('only PDFs that are plainly short and sound come with a message', () => {
  const changed = (from: string, to: string) => [Buffer.from(pdf.toString().replace(from, to))];
  expect(fitInOneMessage([pdf, pdf])).toBe(true);
  expect(fitInOneMessage(Array(11).fill(pdf))).toBe(false);
  expect(fitInOneMessage(changed('/Root', '/Encrypt 4 0 R/Root'))).toBe(false);
  expect(fitInOneMessage(changed('%%EOF', ''))).toBe(false);
  expect(fitInOneMessage(changed('/Type/Page/', '/Type/ObjStm/'))).toBe(false);
});

test('an @ finds names before folders, in either Unicode form, and nothing hidden', async () => {
  const name = 'old/가격표.xlsx'.normalize('NFD');
  using folder = scratchFolder({ '가격/a.md': '', [name]: '', '.가격': '', 'b.md': '' });
  expect(await findFiles(folder.path, '가격')).toEqual([name, '가격/a.md']);
});
