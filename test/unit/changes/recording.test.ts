import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { beginKnownEdit } from '../../../src/base/known-edits';
import { createText, editText } from '../../../src/base/text';
import { prune } from '../../../src/features/changes/prune';
import { undo } from '../../../src/features/changes/undo';
import { tracked, work } from './tracking';

const copiesIn = ({ tracker }: ReturnType<typeof tracked>) =>
  fs
    .readdirSync(tracker.copies.folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));
const copiedTexts = (shop: ReturnType<typeof tracked>) =>
  copiesIn(shop)
    .map((file) => fs.readFileSync(file, 'utf8'))
    .sort();

describe('what a change holds', () => {
  test('ignored files and nested repositories are in it, and no .git is read or written', async () => {
    using shop = tracked({
      '.gitignore': '.env\ntarget/\n',
      '.env': 'KEY=1',
      '.git/HEAD': 'history',
      'site/.git/HEAD': 'history',
      'site/index.html': 'Old',
      'sales/target/2027.csv': 'Plan',
    });
    const id = await shop.command(() => {
      shop.write({
        '.env': 'KEY=',
        'site/index.html': 'New',
        'site/.git/HEAD': 'moved',
        'a.md': '',
      });
      shop.remove('sales/target');
    });
    expect(shop.filesOf(id)).toEqual([
      { path: '.env', change: 'edited' },
      { path: 'a.md', change: 'added' },
      { path: 'sales/target/2027.csv', change: 'removed' },
      { path: 'site/index.html', change: 'edited' },
    ]);
    await shop.undo(id);
    expect(['.env', 'site/.git/HEAD'].map(shop.read)).toEqual(['KEY=1', 'moved']);
    expect(copiedTexts(shop)).not.toContain('history');
  });

  test.each([
    ['node_modules/a.js', 'node_modules\n', false],
    ['web/node_modules/a.js', '\uFEFFnode_modules/\r\n\r\n', false],
    ['target/CACHEDIR.TAG', '/target\n', false],
    ['node_modules/a.js', '', true],
    ['web/node_modules/a.js', 'node_modules\n!web/node_modules\n', true],
    ['build/plan.md', 'build\n', true],
  ])('%s under the rules %j is covered: %s', async (file, rules, isCovered) => {
    using shop = tracked({ '.gitignore': rules, [file]: 'Old' });
    const id = await shop.command(() => shop.write({ [file]: 'New' }));
    expect(shop.filesOf(id).length).toBe(Number(isCovered));
  });

  test('files that an edit of .gitignore brings into view or hides were not added or removed', async () => {
    using shop = tracked({ '.gitignore': 'node_modules\n', 'node_modules/a.js': 'A' });
    for (const rules of ['', 'node_modules\n']) {
      const id = await shop.command(() => shop.write({ '.gitignore': rules }));
      expect(shop.filesOf(id)).toEqual([{ path: '.gitignore', change: 'edited' }]);
    }
  });

  test('a write that keeps the size and the time of the one before is still seen', async () => {
    using shop = tracked({ a: '1' });
    fs.utimesSync(shop.at('a'), 1, 1);
    const id = await shop.command(() => {
      shop.write({ a: '2' });
      fs.utimesSync(shop.at('a'), 1, 1);
    });
    expect(shop.filesOf(id)).toEqual([{ path: 'a', change: 'edited' }]);
  });

  test('a file that the work made and removed again is not in it', async () => {
    using shop = tracked();
    const change = work();
    await shop.command(() => shop.write({ 'tmp/a': 'A' }), change);
    await shop.command(() => shop.remove('tmp'), change);
    expect(shop.tracker.journal.changes()).toEqual([]);
  });
});

describe('whose an edit is', () => {
  test("what the user does between two commands is nobody's", async () => {
    using shop = tracked({ mine: 'Old' });
    const change = work();
    await shop.command(() => shop.write({ a: 'A' }), change);
    shop.write({ mine: 'New' });
    await shop.command(() => shop.write({ b: 'B' }), change);
    expect(shop.filesOf(change.id).map((file) => file.path)).toEqual(['a', 'b']);
  });

  test("nor are saves in the editor and Desks' own writes while a command runs", async () => {
    using shop = tracked({ saved: 'Old', 'queue/1.md': 'open', both: 'Old' });
    const save = (file: string) => {
      const end = beginKnownEdit(shop.at(file));
      shop.write({ [file]: 'Saved by the user' });
      end();
    };
    const id = await shop.command(async () => {
      save('saved');
      await editText(shop.at('queue/1.md'), () => 'doing');
      await editText(shop.at('queue/1.md'), () => 'done');
      createText(shop.at('queue/2.md'), 'open');
      shop.write({ both: 'By the command' });
      save('both');
    });
    expect(shop.filesOf(id)).toEqual([{ path: 'both', change: 'edited', uncertain: true }]);
  });

  test('a save in another program during a command is uncertain, and undone only on request', async () => {
    using shop = tracked({ named: 'Old', 'book.xlsx': 'Old' });
    const change = work();
    const command = await shop.begin(change, ['named']);
    shop.write({ named: 'New', 'book.xlsx': 'Saved in Excel' });
    await shop.tracker.end(command);
    expect(await shop.undo(change.id)).toMatchObject({
      restored: ['named'],
      kept: [{ path: 'book.xlsx', why: 'uncertain' }],
    });
    expect(shop.read('book.xlsx')).toBe('Saved in Excel');
    await undo(shop.tracker, [shop.folder], { changes: [change.id], scope: 'all' });
    expect(shop.read('book.xlsx')).toBe('Old');
  });

  test('a file that a command named may be saved by anyone once only its server runs', async () => {
    using shop = tracked({ page: 'Old' });
    const change = work();
    const command = await shop.begin(change, ['page']);
    const server = shop.tracker.continueInBackground(command);
    await shop.tracker.end(command);
    shop.write({ page: 'By the user' });
    await shop.tracker.end(server);
    expect(shop.filesOf(change.id)).toEqual([{ path: 'page', change: 'edited', uncertain: true }]);
  });

  test('of two commands at once, a file goes by file tool, name and owner, and else to both', async () => {
    using shop = tracked();
    shop.tracker.ownersOf = (file) => (file.includes('books') ? ['finance'] : []);
    const [sales, finance, legal] = [work('sales'), work('finance'), work('legal')];
    const running = [
      await shop.begin(sales, ['named', 'written']),
      await shop.begin(finance),
      await shop.begin(legal, ['written'], true),
    ];
    shop.write({ named: 'S', 'books/2027': 'F', written: 'L', unknown: '?' });
    for (const activity of running) await shop.tracker.end(activity);
    const unknown = { path: 'unknown', change: 'added', uncertain: true };
    expect([sales, finance, legal].map(({ id }) => shop.filesOf(id))).toEqual([
      [{ path: 'named', change: 'added' }, unknown],
      [{ path: 'books/2027', change: 'added' }, unknown],
      [{ path: 'written', change: 'added' }],
    ]);
  });

  test('a server that was left running long ago does not share in a later command', async () => {
    using shop = tracked();
    const server = await shop.begin(work('web'));
    shop.tracker.continueInBackground({ ...server, since: Date.now() - 3600_000 });
    await shop.tracker.end(server);
    const id = await shop.command(() => shop.write({ a: 'A' }));
    expect(shop.tracker.journal.changes()).toMatchObject([{ id }]);
    expect(shop.filesOf(id)).toEqual([{ path: 'a', change: 'added' }]);
  });

  test("after a kill, what the command did not name may be the user's", async () => {
    using shop = tracked({ named: 'Old', other: 'Old', removed: 'Old' });
    const change = work();
    await shop.begin(change, ['named']);
    shop.write({ named: 'New', other: 'By the user, afterwards' });
    shop.remove('removed');
    shop.restart();
    expect(await shop.undo(change.id)).toMatchObject({
      restored: ['named', 'removed'],
      kept: [{ path: 'other', why: 'uncertain' }],
    });
    expect(shop.read('other')).toBe('By the user, afterwards');
  });
});

describe('limits', () => {
  test('a file past the limit is listed as having no copy, and undo leaves what took its place', async () => {
    using shop = tracked({ film: 'x'.repeat(101), idle: 'y'.repeat(101) }, { fileBytes: 100 });
    const id = await shop.command(() => shop.write({ film: 'Short' }));
    expect(shop.filesOf(id)).toEqual([{ path: 'film', change: 'edited', noCopy: true }]);
    expect((await shop.undo(id)).kept).toEqual([{ path: 'film', why: 'no-copy', earlier: [] }]);
    expect(shop.read('film')).toBe('Short');
  });

  test("past the folder's limit the largest files are left out, until there is room", async () => {
    using shop = tracked({ a: 'a'.repeat(60), b: 'b'.repeat(50), c: 'c' }, { folderBytes: 100 });
    await shop.command(() => undefined);
    expect(copiedTexts(shop).map((text) => text[0])).toEqual(['b', 'c']);
    const id = await shop.command(() => shop.remove('b'));
    expect(copiedTexts(shop).map((text) => text[0])).toEqual(['a', 'b', 'c']);
    expect(shop.filesOf(id)).toEqual([{ path: 'b', change: 'removed' }]);
  });

  test('the first copy tells how far it has come, and when it is over', async () => {
    using shop = tracked({ a: 'A', b: 'B' });
    const told: string[] = [];
    shop.tracker.on('progress', (done, total) => told.push(`${done}/${total}`));
    await shop.begin(work());
    expect(told).toEqual(['0/2', '1/2', '0/0']);
  });

  test('a folder with too many files is refused', async () => {
    using shop = tracked({ a: '', b: '', c: '' }, { folderEntries: 2 });
    await expect(shop.begin(work())).rejects.toThrow('more than the limit of 2 files');
  });

  test('equal content is stored once, and old changes go with their copies', async () => {
    using shop = tracked({ a: 'Same', b: 'Same', c: 'Gone' });
    const id = await shop.command(() => shop.remove('c'));
    await prune(shop.tracker, Date.now() + 29 * 24 * 3600_000);
    expect(copiedTexts(shop)).toEqual(['Gone', 'Same']);
    await prune(shop.tracker, Date.now() + 31 * 24 * 3600_000);
    expect(copiedTexts(shop)).toEqual(['Same']);
    await expect(shop.undo(id)).rejects.toThrow('There is no change');
  });

  test('past the total, the oldest changes go first', async () => {
    using shop = tracked({ a: '0'.repeat(10) }, { historyBytes: 15 });
    const ids = [];
    for (const digit of '123')
      ids.unshift(await shop.command(() => shop.write({ a: digit.repeat(10) })));
    await prune(shop.tracker, Date.now());
    expect(shop.tracker.journal.changes().map(({ id }) => id)).toEqual(ids.slice(0, 2));
  });

  test('copies that were cleared away are made again before the next command', async () => {
    using shop = tracked({ a: 'Only copy' });
    await shop.command(() => undefined);
    fs.rmSync(shop.tracker.copies.folder, { recursive: true });
    await shop.undo(await shop.command(() => shop.remove('a')));
    expect(shop.read('a')).toBe('Only copy');
  });

  test('a damaged copy is never put back', async () => {
    using shop = tracked({ a: 'Old' });
    const id = await shop.command(() => shop.write({ a: 'New' }));
    for (const file of copiesIn(shop)) fs.writeFileSync(file, 'Bad');
    expect((await shop.undo(id)).conflicts).toEqual(['a']);
    expect(shop.read('a')).toBe('New');
  });
});
