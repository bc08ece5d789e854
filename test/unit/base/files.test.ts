import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { onceFree } from '../../../src/base/busy';
import { freeIfPidReused, lockHolder, tryLock } from '../../../src/base/lock';
import { Log } from '../../../src/base/log';
import { isInside, realPath, segmentFor, shownPath, typedPath } from '../../../src/base/paths';
import { Store } from '../../../src/base/store';
import { createText, editText, mebibyte, readText } from '../../../src/base/text';
import { markUnsaved, UnsavedError } from '../../../src/base/unsaved';
import { watchPaths } from '../../../src/base/watch';
import { scratchFolder, writeFiles } from '../../support/folder';

/** Runs code that imports from `src` in a process of its own. */
function inProcess(folder: string, contents: string) {
  const outfile = path.join(folder, 'program.cjs');
  const stdin = { contents, resolveDir: path.resolve('src') };
  buildSync({ stdin, outfile, bundle: true, platform: 'node', logLevel: 'error' });
  return () => spawn(process.execPath, [outfile], { cwd: folder });
}

describe('editing a file', () => {
  test('loses no edit when several processes race', async () => {
    using folder = scratchFolder({ count: '0' });
    const start = inProcess(
      folder.path,
      `import { editText } from './base/text';
       (async () => { for (let n = 0; n < 25; n++) await editText('count', (text) => String(Number(text) + 1)); })();`,
    );

    await Promise.all([1, 2, 3, 4].map(() => once(start(), 'exit')));

    expect(readText(path.join(folder.path, 'count'))).toBe('100');
  });

  test('keeps a change that was saved by hand meanwhile', async () => {
    using folder = scratchFolder({ 'a.md': 'one\n' });
    const file = path.join(folder.path, 'a.md');

    await editText(file, (text) => {
      if (text === 'one\n') fs.appendFileSync(file, 'by hand\n');
      return `${text}two\n`;
    });

    expect(readText(file)).toBe('one\nby hand\ntwo\n');
    expect(fs.readdirSync(folder.path)).toEqual(['a.md']);
  });

  test('is refused while the editor has unsaved typing in it', async () => {
    using folder = scratchFolder({ 'a.md': 'one' });
    const file = path.join(folder.path, 'a.md');
    const saved = markUnsaved(file);

    await expect(editText(file, () => 'two')).rejects.toThrow(UnsavedError);
    saved();
    expect(await editText(file, () => 'two')).toBe('two');
  });

  test('writes through a link, and never rewrites bytes that are not UTF-8', async () => {
    using folder = scratchFolder({ real: 'one', sjis: Uint8Array.of(0x93, 0xfa) });
    const at = (name: string) => path.join(folder.path, name);
    fs.symlinkSync(at('real'), at('link'));

    await editText(at('link'), () => 'two');

    expect([fs.lstatSync(at('link')).isSymbolicLink(), readText(at('real'))]).toEqual([
      true,
      'two',
    ]);
    await expect(editText(at('sjis'), () => 'x')).rejects.toThrow(/not UTF-8/);
  });

  test('never replaces a file when it is to create one', () => {
    using folder = scratchFolder();
    const file = path.join(folder.path, 'new/a.md');
    expect([createText(file, 'one'), createText(file, 'two'), readText(file)]).toEqual([
      true,
      false,
      'one',
    ]);
  });

  test('refuses a huge file, or a pipe, without reading it', () => {
    using folder = scratchFolder({ huge: '' });
    fs.truncateSync(path.join(folder.path, 'huge'), 100 * mebibyte);
    expect(() => readText(path.join(folder.path, 'huge'))).toThrow(/limit of 16 MiB/);
    if (process.platform === 'win32') return;
    execFileSync('mkfifo', [path.join(folder.path, 'pipe')]);
    expect(() => readText(path.join(folder.path, 'pipe'))).toThrow(/not a file/);
  });
});

test('a lock is held for as long as its process lives, and no longer', async () => {
  using folder = scratchFolder();
  const holder = inProcess(
    folder.path,
    `import { tryLock } from './base/lock'; tryLock('key'); console.log('held'); setInterval(() => {}, 1000);`,
  )();
  await once(holder.stdout, 'data');

  expect(tryLock('key')).toEqual({ holder: expect.stringMatching(`^${holder.pid}-`) });
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  expect(lockHolder('key')).toBeUndefined();
  expect(tryLock('key')).toHaveProperty('release');
});

test('a lock is freed if the process with its pid began after it was taken, and only then', () => {
  tryLock('reused');

  for (const began of [undefined, Date.now() - 1000]) freeIfPidReused('reused', () => began);
  expect(lockHolder('reused')).toBeDefined();
  freeIfPidReused('reused', () => Date.now() + 60_000);
  expect(lockHolder('reused')).toBeUndefined();
});

test('a file that is in use is waited for on Windows, and a refusal elsewhere is final', () => {
  const busyTwice = () => {
    let calls = 0;
    return () => {
      if (++calls <= 2) throw Object.assign(new Error('in use'), { code: 'EPERM' });
      return calls;
    };
  };
  expect(onceFree(busyTwice(), 'win32')).toBe(3);
  expect(() => onceFree(busyTwice(), 'linux')).toThrow('in use');
});

describe('private state', () => {
  const schema = z.object({ text: z.string().default('') });

  test('a log cut at any byte keeps its whole records and takes new ones', () => {
    using folder = scratchFolder();
    const file = path.join(folder.path, 'log');
    const texts = fc.array(fc.string({ unit: 'binary' }), { minLength: 1 });
    fc.assert(
      fc.property(texts, fc.nat(), (written, cut) => {
        new Log(file, schema).rewrite(written.map((text) => ({ text })));
        const kept = fs.readFileSync(file).subarray(0, cut % fs.statSync(file).size);
        fs.writeFileSync(file, kept);
        const log = new Log(file, schema);
        log.append({ text: 'new' });

        const read = [...log.read()].map(({ text }) => text);
        expect(read).toEqual([...written.slice(0, read.length - 1), 'new']);
        expect(read.length).toBeGreaterThan(kept.filter((byte) => byte === 0x0a).length);
      }),
      { numRuns: 50 },
    );
  });

  test('a log leaves no file open, since Windows could then never replace it', () => {
    using folder = scratchFolder({ log: '{"v":1}\n' });
    using opened = vi.spyOn(fs, 'openSync');
    using closed = vi.spyOn(fs, 'closeSync');
    new Log(path.join(folder.path, 'log'), schema).append({ text: 'new' });
    expect(opened).toHaveBeenCalled();
    expect(closed).toHaveBeenCalledTimes(opened.mock.calls.length);
  });

  test('a record that is longer than a chunk is read whole', () => {
    using folder = scratchFolder();
    const log = new Log(path.join(folder.path, 'log'), schema);
    const records = [{ text: '가'.repeat(300_000) }, { text: 'b' }];
    for (const record of records) log.append(record);
    expect([...log.read()]).toEqual(records);
  });

  test('what a newer Desks stored is refused, not misread', () => {
    using folder = scratchFolder({ file: '{"v":2,"text":"x"}\n' });
    const file = path.join(folder.path, 'file');
    expect(() => new Store(file, schema).read()).toThrow(/newer version/);
    expect(() => [...new Log(file, schema).read()]).toThrow(/newer version/);
  });
});

describe('paths', () => {
  test('any name becomes one segment, and no two names share one', () => {
    const name = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('..', '../x', 'A', 'a', 'con', '영업'),
    );
    fc.assert(
      fc.property(name, name, (a, b) => {
        expect(segmentFor(a)).toMatch(/^[^/\\.:\s]+$/u);
        expect(Buffer.byteLength(segmentFor(a))).toBeLessThan(255);
        if (a.normalize() !== b.normalize()) expect(segmentFor(a)).not.toBe(segmentFor(b));
      }),
    );
  });

  test('a path is inside a folder only if it resolves to there', () => {
    const folder = path.resolve('/team');
    const part = fc.constantFrom('a', '..', '.', '', '..a', '.b', 'team', '작업'.normalize('NFD'));
    fc.assert(
      fc.property(fc.array(part), (parts) => {
        const file = [folder, ...parts].join(path.sep);
        const way = path.relative(folder, file.normalize()).split(path.sep);
        expect(isInside(folder, file)).toBe(way[0] !== '..');
        expect(shownPath(folder, file)).toBe(way[0] === '..' ? file : way.join('/'));
      }),
    );
  });

  test('a typed name finds its folder in either Unicode spelling', () => {
    using folder = scratchFolder({ '작업/a': 'composed', ['기록/a'.normalize('NFD')]: 'in parts' });
    expect(readText(typedPath(folder.path, '작업\\a'.normalize('NFD')))).toBe('composed');
    expect(readText(typedPath(folder.path, '기록/a'))).toBe('in parts');
  });

  test('a link is seen through even where its target does not exist yet', () => {
    using folder = scratchFolder({ 'inside/x': '' });
    const inside = path.join(folder.path, 'inside');
    fs.symlinkSync(path.join(folder.path, 'outside'), path.join(inside, 'link'));

    expect(isInside(inside, realPath(path.join(inside, 'link/new.md')))).toBe(false);
    expect(isInside(inside, realPath(path.join(inside, '..new/a.md')))).toBe(true);
  });
});

test('a watcher sees files in a folder that did not exist, and no others', async () => {
  using folder = scratchFolder();
  const seen: string[] = [];
  const watcher = watchPaths([path.join(folder.path, 'a/b')], (files) => seen.push(...files));
  await watcher.ready;

  writeFiles(folder.path, { 'other.md': '', 'a/other.md': '', 'a/b/c/new.md': '' });

  await expect.poll(() => seen).toContain(path.join(folder.path, 'a/b/c/new.md'));
  expect(seen.join()).not.toContain('other');
  watcher.dispose();
});

test('a watcher follows a folder by any letter case that opens it', async () => {
  using folder = scratchFolder({ 'Queue/a.md': '' });
  const typed = ['queue', 'Queue'].map((name) => path.join(folder.path, name)).find(fs.existsSync)!;
  const seen: string[] = [];
  const watcher = watchPaths([typed], (files) => seen.push(...files));
  await watcher.ready;

  writeFiles(folder.path, { 'Queue/New.md': '' });

  await expect.poll(() => seen).toContain(path.join(typed, 'New.md'));
  watcher.dispose();
});
