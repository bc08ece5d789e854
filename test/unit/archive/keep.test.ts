import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maxSearchableBytes } from '../../../src/features/archive/keep';
import {
  archiveStatus,
  configureArchive,
  purgeArchive,
} from '../../../src/features/archive/operations';
import { perform } from '../../../src/core/operation';
import { writeFiles } from '../../support/folder';
import { shop } from './setting';

const copyIn = (here: ReturnType<typeof shop>) => here.archive.conversations('folder')[0]!.copy;
const restored = (here: ReturnType<typeof shop>) =>
  gunzipSync(fs.readFileSync(copyIn(here).records)).toString();

test('keeping up reads only the new bytes', async () => {
  using here = shop();
  const { file, say } = here.session();
  say('user', 'old '.repeat(100_000));
  const first = fs.statSync(file).size;
  expect((await here.archive.keep()).bytesRead).toBe(first);
  expect((await here.archive.keep()).bytesRead).toBe(0);
  say('user', 'new');
  expect((await here.archive.keep()).bytesRead).toBe(fs.statSync(file).size - first);
});

test('however a transcript is cut into writes, the copy restores it byte for byte', async () => {
  const texts = fc.array(fc.string({ unit: 'grapheme' }), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(texts, fc.array(fc.nat(600)), async (texts, steps) => {
    using here = shop();
    const { file, line } = here.session();
    const whole = Buffer.from(texts.map((text) => line('user', `mark ${text}`)).join(''));
    let at = 0;
    for (const step of [...steps, whole.length]) {
      fs.appendFileSync(file, whole.subarray(at, (at += step)));
      await here.archive.keep();
    }
    expect(restored(here)).toBe(whole.toString());
    expect(await here.search('mark')).toHaveLength(texts.length);
  });
  await fc.assert(property, { numRuns: 25 });
});

test('a last record with no line end is kept, and only once', async () => {
  using here = shop();
  const { file, line } = here.session();
  const [first, second] = [line('user', 'apple one'), line('user', 'apple two')];
  fs.writeFileSync(file, first.trimEnd());
  expect(await here.found('apple')).toEqual(['apple one']);
  fs.appendFileSync(file, `\n${second}`);
  expect(await here.found('apple')).toEqual(['apple two', 'apple one']);
  expect(restored(here)).toBe(first + second);
});

test('a rewritten transcript loses nothing and doubles nothing', async () => {
  using here = shop();
  const { file, line } = here.session();
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((letter) => line('user', `word ${letter}`));
  fs.writeFileSync(file, `${a}${b}`);
  await here.archive.keep();
  fs.writeFileSync(file, `${b}${c}${d}`);
  expect(await here.found('word')).toEqual(['word d', 'word c', 'word b', 'word a']);
});

test('what a crash left half written is dropped and read again', async () => {
  using here = shop();
  const { file, say } = here.session();
  say('user', 'word one');
  await here.archive.keep();
  for (const part of [copyIn(here).records, copyIn(here).index])
    fs.appendFileSync(part, 'torn word');
  expect(await here.found('word')).toEqual(['word one']);
  say('user', 'word two');
  expect(await here.found('word')).toEqual(['word two', 'word one']);
  expect(restored(here)).toBe(fs.readFileSync(file, 'utf8'));
});

test('keepers that race take each record once', async () => {
  using here = shop();
  const { file, say } = here.session();
  for (let count = 0; count < 50; count++) say('user', 'x'.repeat(20_000));
  await Promise.all([1, 2, 3].map(() => here.archive.keep()));
  expect(restored(here)).toBe(fs.readFileSync(file, 'utf8'));
});

test('a record of unknown shape is kept and found', async () => {
  using here = shop();
  const { file, say } = here.session();
  say('user', 'hello');
  const deep = `{"type":"deep","x":${'['.repeat(5000)}${']'.repeat(5000)}}\n`;
  fs.appendFileSync(
    file,
    `{"type":"memo","body":{"lines":["a new\\nkind"]}}\r\nnot json kind\n${deep}`,
  );
  expect(await here.found('kind')).toEqual(['not json kind', 'a new\nkind']);
  expect(restored(here)).toBe(fs.readFileSync(file, 'utf8'));
});

test('a record over the limit is kept but not searched', async () => {
  using here = shop();
  const { file, say } = here.session();
  say('user', 'word before');
  say('user', `word ${'x'.repeat(maxSearchableBytes)}`);
  say('user', 'word after');
  expect(await here.found('word')).toEqual(['word after', 'word before']);
  expect(Buffer.byteLength(restored(here))).toBe(fs.statSync(file).size);
});

test('subagents and subfolders are kept, and a folder that shares the project name is not', async () => {
  using here = shop();
  const { file, session, line, say } = here.session();
  say('user', 'word parent');
  writeFiles(path.join(path.dirname(file), session, 'subagents'), {
    'agent-a1.jsonl': line('assistant', 'word child'),
    'agent-a1.meta.json': '{"agentType":"Explore"}',
  });
  here.session(path.join(here.folder, 'app')).say('user', 'word below');
  const neighbour = here.session(path.join(here.path, '회사'));
  neighbour.say('user', 'word neighbour');

  expect(path.dirname(neighbour.file)).toBe(path.dirname(file));
  expect((await here.found('word', { everywhere: true })).sort()).toEqual([
    'word below',
    'word child',
    'word parent',
  ]);
  expect(await here.search('word', { who: 'Explore' })).toMatchObject([
    { session, subagent: 'Explore' },
  ]);
});

test('one setting keeps every project, and another none', async () => {
  using here = shop();
  const elsewhere = path.join(here.path, 'never-opened');
  here.session(elsewhere).say('user', 'word far');
  await perform(configureArchive, { keep: 'everywhere' }, here.call);
  expect(await here.search('word')).toEqual([]);
  expect(await here.search('word', { everywhere: true })).toMatchObject([{ folder: elsewhere }]);

  await perform(configureArchive, { keep: 'off' }, here.call);
  here.session().say('user', 'word near');
  expect(await here.found('word', { everywhere: true })).toEqual(['word far']);
});

test('what is purged does not come back, even from a rewritten transcript', async () => {
  using here = shop();
  const { file, say } = here.session();
  say('user', 'secret one');
  say('user', 'secret two');
  here.session(path.join(here.path, 'other')).say('user', 'secret elsewhere');
  await perform(configureArchive, { keep: 'everywhere' }, here.call);
  expect((await perform(archiveStatus, {}, here.call)).folder.bytes).toBeGreaterThan(0);
  const { records, index } = copyIn(here);

  await perform(purgeArchive, {}, here.call);
  expect([records, index].filter(fs.existsSync)).toEqual([]);
  expect(await perform(archiveStatus, {}, here.call)).toMatchObject({
    folder: { conversations: 0, bytes: 0 },
    everywhere: { conversations: 1 },
  });
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/.*\n/, ''));
  say('user', 'secret later', { timestamp: new Date(Date.now() + 1000).toISOString() });
  expect(await here.found('secret')).toEqual(['secret later']);
});

test('a transcript that cannot be kept is named, and the others are still found', async () => {
  using here = shop();
  here.session().say('user', 'word');
  const broken = here.session().file;
  fs.mkdirSync(broken);
  expect(await here.found('word')).toEqual(['word']);
  await expect(here.search('absent')).rejects.toThrow(broken);
});

test('a damaged copy hides no other, and is made again while its original lasts', async () => {
  using here = shop();
  const damaged = here.session();
  damaged.say('user', 'word one');
  await here.archive.keep();
  fs.rmSync(copyIn(here).records);
  here.session().say('user', 'word two');
  expect((await here.found('word')).sort()).toEqual(['word one', 'word two']);
  fs.rmSync(damaged.file);
  const kept = here.archive.conversations('folder');
  fs.rmSync(kept.find(({ owner }) => owner.session === damaged.session)!.copy.records);
  expect(await here.found('word')).toEqual(['word two']);
});

test('only its owner can read the archive', async () => {
  using here = shop();
  here.session().say('user', 'word');
  await here.archive.keep();
  const { records, index } = copyIn(here);
  const modes = [path.dirname(records), records, index].map(
    (file) => fs.statSync(file).mode & 0o777,
  );
  // Windows has no modes; there the state folder lies in the user's own profile.
  if (process.platform !== 'win32') expect(modes).toEqual([0o700, 0o600, 0o600]);
});
