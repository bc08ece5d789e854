import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { markUnsaved } from '../../../src/base/unsaved';
import { merge } from '../../../src/features/changes/merge';
import { scratchFolder } from '../../support/folder';
import { tracked, work } from './tracking';

const onWindows = process.platform === 'win32';

describe('undo', () => {
  test.skipIf(onWindows)(
    'brings back bytes, modes, links and folders, and can be undone',
    async () => {
      const decomposed = '가격.md'.normalize('NFD');
      using shop = tracked({
        'photos/a.jpg': randomBytes(3_000_000),
        'run.sh': 'ls',
        plan: 'P',
        [decomposed]: '1',
      });
      fs.chmodSync(shop.at('run.sh'), 0o755);
      fs.symlinkSync('run.sh', shop.at('link'));
      fs.mkdirSync(shop.at('inbox'));
      const before = shop.contents();
      const id = await shop.command(() => {
        for (const file of ['photos', 'inbox', 'link', 'plan', decomposed]) shop.remove(file);
        fs.chmodSync(shop.at('run.sh'), 0o600);
        shop.write({ photos: 'Now a file', 'plan/deep/a': 'Now a folder' });
      });
      const after = shop.contents();

      const undone = await shop.undo(id);
      expect(shop.contents()).toEqual(before);
      expect(undone).toMatchObject({
        restored: expect.arrayContaining(['가격.md']),
        conflicts: [],
      });
      expect(shop.filesOf(id).every((file) => file.undone)).toBe(true);
      expect((await shop.undo(id)).restored).toEqual([]);

      await shop.undo(undone.id);
      expect(shop.contents()).toEqual(after);
      await shop.undo(id);
      expect(shop.contents()).toEqual(before);
    },
  );

  test('takes back one file, or one folder, and refuses one that is not in the change', async () => {
    using shop = tracked({ a: 'A', 'docs/b': 'B', c: 'C', other: '' });
    const id = await shop.command(() => ['a', 'docs', 'c'].forEach(shop.remove));
    expect((await shop.undo(id, './a', 'docs')).restored).toEqual(['a', 'docs/b']);
    expect(fs.existsSync(shop.at('c'))).toBe(false);
    await expect(shop.undo(id, 'other')).rejects.toThrow('other is not part of this change');
    await expect(shop.undo(id, '../a')).rejects.toThrow('not part of this change');
  });

  test('keeps what the user wrote between two steps of the work, and after it', async () => {
    using shop = tracked({ a: '1\n2\n3\n4\n' });
    const change = work();
    const replace = (from: string, to: string) =>
      shop.write({ a: shop.read('a').replace(from, to) });
    await shop.command(() => replace('1', 'desk'), change);
    replace('2', 'user');
    await shop.command(() => replace('3', 'desk'), change);
    replace('4', 'user');
    await shop.undo(change.id);
    expect(shop.read('a')).toBe('1\nuser\n3\nuser\n');
  });

  test('keeps both where it cannot merge', async () => {
    using shop = tracked({ 'price.md': '10\n', 'logo.png': '\0old', gone: 'Old' });
    const id = await shop.command(() => {
      shop.write({ 'price.md': '20\n', 'logo.png': '\0new', 'new/draft': 'Desk' });
      shop.remove('gone');
    });
    const later = { 'price.md': '30\n', 'logo.png': '\0newer', 'new/draft': 'User', gone: 'Again' };
    shop.write(later);
    const { restored, kept } = await shop.undo(id);
    expect(restored).toEqual([]);
    expect(Object.keys(later).map(shop.read)).toEqual(Object.values(later));
    expect(kept.map(({ path, earlier }) => [path, ...earlier.map(shop.read)])).toEqual([
      ['gone', 'Old'],
      ['logo.png', '\0old'],
      ['new/draft'],
      ['price.md', '10\n'],
    ]);
    expect(kept[3]!.earlier).toEqual([`price.before-${id}.md`]);
  });

  test('keeps each version that the work replaced, if the user wrote between its steps', async () => {
    using shop = tracked({ a: 'First' });
    const change = work();
    await shop.command(() => shop.remove('a'), change);
    shop.write({ a: 'Second' });
    await shop.command(() => shop.remove('a'), change);
    expect((await shop.undo(change.id)).kept[0]!.earlier.map(shop.read)).toEqual([
      'First',
      'Second',
    ]);
  });

  test("keeps a version that may be the user's, if the work then removed it", async () => {
    using shop = tracked({ a: 'First' });
    const change = work();
    await shop.begin(change);
    shop.write({ a: 'Whose?' });
    shop.restart();
    await shop.command(() => shop.remove('a'), change);
    expect((await shop.undo(change.id)).kept[0]!.earlier.map(shop.read)).toEqual([
      'First',
      'Whose?',
    ]);
  });

  test("takes back what may be another's only when that file is named", async () => {
    using shop = tracked();
    const other = await shop.begin(work('finance'));
    const own = await shop.begin(work());
    const { id } = own.change;
    shop.write({ a: 'Whose?' });
    await shop.tracker.end(own);
    await shop.tracker.end(other);
    expect((await shop.undo(id)).conflicts).toEqual(['a']);
    expect((await shop.undo(id, 'a')).restored).toEqual(['a']);
    expect(shop.contents()).toEqual({});
  });

  test('changes nothing while one of the files has unsaved typing', async () => {
    using shop = tracked({ a: 'Old', b: 'Old' });
    const id = await shop.command(() => shop.write({ a: 'New', b: 'New' }));
    const unmark = markUnsaved(shop.at('b'));
    await expect(shop.undo(id)).rejects.toThrow('b has unsaved changes');
    unmark();
    expect(shop.read('a')).toBe('New');
  });

  test.skipIf(onWindows)(
    'does not write through a folder that has since become a link',
    async () => {
      using elsewhere = scratchFolder();
      using shop = tracked({ 'docs/a': 'A' });
      const id = await shop.command(() => shop.remove('docs'));
      fs.symlinkSync(elsewhere.path, shop.at('docs'));
      expect((await shop.undo(id)).conflicts).toContain('docs/a');
      expect(fs.readdirSync(elsewhere.path)).toEqual([]);
    },
  );
});

describe('merging', () => {
  const merged = (...texts: string[]) => {
    const [base, current, wanted] = texts.map((text) => Buffer.from(text, 'latin1'));
    return merge(base!, current!, wanted!)?.toString('latin1');
  };

  test.each([
    ['a line added after the added line', 'a\nD\n', 'a\nD\nU\n', 'a\n', 'a\nU\n'],
    ['a last line with no line end', 'a\nD', 'a\nD\nU', 'a', 'a\nU'],
    [
      'a later save with CRLF and a BOM',
      'D\nb\n',
      '\xEF\xBB\xBFD\r\nU\r\n',
      'a\nb\n',
      '\xEF\xBB\xBFa\r\nU\r\n',
    ],
    [
      'line ends that the desk changed',
      'D\nb\nc\n',
      'D\nb\nU\n',
      'a\r\nb\r\nc\r\n',
      'a\r\nb\r\nU\r\n',
    ],
    [
      'text that is not UTF-8',
      'D\n\xB0\xA1\n',
      'D\n\xB0\xA2\n',
      '\xB3\xAA\n\xB0\xA1\n',
      '\xB3\xAA\n\xB0\xA2\n',
    ],
    ['a part that the user undid by hand', 'D\nb\nD\n', 'a\nb\nD\n', 'a\nb\nc\n', 'a\nb\nc\n'],
    [
      'bare line ends within cells',
      'D\r\n"x\ny"\r\n',
      'D\r\n"x\ny"\r\nU\r\n',
      'a\r\n"x\ny"\r\n',
      'a\r\n"x\ny"\r\nU\r\n',
    ],
    ['a line added among added lines', 'D\nE\n', 'D\nU\nE\n', '', undefined],
    ['the same line', 'D\n', 'U\n', 'a\n', undefined],
  ])('%s', (_, base, current, wanted, result) => {
    expect(merged(base, current, wanted)).toBe(result);
  });

  test('edits of different lines are all kept', () => {
    const edit = fc.constantFrom('keep', 'replace', 'drop', 'add');
    const lines = fc.array(fc.record({ edit, isOurs: fc.boolean() }), { maxLength: 12 });
    fc.assert(
      fc.property(lines, (all) => {
        const text = (...sides: boolean[]) =>
          all
            .map(({ edit, isOurs }, at) => {
              const made = {
                keep: `${at}\n`,
                replace: `r${at}\n`,
                drop: '',
                add: `${at}\na${at}\n`,
              };
              return `${made[sides.includes(isOurs) ? edit : 'keep']}-${at}\n`;
            })
            .join('');
        expect(merged(text(), text(true), text(false))).toBe(text(true, false));
      }),
    );
  });
});
