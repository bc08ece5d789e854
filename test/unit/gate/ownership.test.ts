import { symlinkSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import picomatch from 'picomatch';
import { afterAll, expect, test } from 'vitest';
import { patternsIntersect } from '../../../src/base/path-patterns';
import { scratchFolder } from '../../support/folder';
import { judgeIn } from './judging';

const folder = scratchFolder({
  'out/me/a.md': '',
  'out/sales/leads.md': '',
  'out/sales/deep/b.md': '',
  'out/me/legal/HANDOFF.md': '',
});
afterAll(() => folder[Symbol.dispose]());
const at = (file: string) => path.join(folder.path, file);
symlinkSync(at('out/sales'), at('out/me/link'), 'junction');
symlinkSync(at('out/sales/deep'), at('shortcut'), 'junction');

const { bash, call } = judgeIn(folder.path, [
  {
    name: 'me',
    writes: ['out/me/**', 'shared/prices.csv', '../outside/**', '.claude/**', 'Notes (old)/*.md'],
  },
  { name: 'sales', writes: ['./out/sales/', 'shared/*.csv', '영업', '/leads/**', '!leads/public'] },
  { name: 'legal', writes: [], handoff: at('out/me/legal/HANDOFF.md') },
]);
const write = (file: string) => call('Write', { file_path: `${folder.path}/${file}` });

test('a desk writes its own paths without a prompt, by tool or by a plain command', () => {
  for (const verdict of [
    write('out/me/new/b.md'),
    write('Notes (old)/a.md'),
    bash('mkdir -p out/me/x && echo hi > out/me/x/a'),
  ]) {
    expect(verdict).toMatchObject({ type: 'pass', doesNothingElse: true });
  }
  expect(bash('rm -rf out/me/drafts').type).toBe('pass');
});

test('a grant reaches no further than those paths', () => {
  for (const verdict of [
    write('README.md'),
    write('leads/public/a.md'),
    write('../outside/a'),
    write('.claude/commands/a.md'),
    bash('node make.js > out/me/a.md'),
    bash('cat /etc/hosts > out/me/a.md'),
    bash('echo hi > out/me/$NAME'),
  ]) {
    expect(verdict).toMatchObject({ type: 'pass', doesNothingElse: false });
  }
  expect(write('.claude/agents/me.md')).toMatchObject({
    type: 'hold',
    actions: [{ kind: 'team' }],
  });
});

test.each([
  'out/sales/new.md',
  'out/me/../sales/leads.md',
  'OUT/Sales/leads.md',
  'out/me/link/new.md',
  `${'영업'.normalize('NFD')}/a.md`,
  'shared/other.csv',
  'leads/a.md',
])("a write to another desk's %s is refused, naming the owner", (file) =>
  expect(write(file)).toMatchObject({ type: 'refuse', why: 'owned', owners: ['sales'] }),
);

test.each([
  'echo x > out/sales/leads.md',
  'echo x >> shortcut/../new.md',
  'cd out/sales && date &> log',
  '{ echo x; } > out/sales/a',
  'echo x | tee -a out/sales/leads.md',
  'sed -i s/a/b/ out/*/leads.md',
  'cp out/me/a.md out/sales',
  'mv out/sales/leads.md out/me/',
  'touch out/{me,sales}/new',
  'dir=out/sales; echo x > "$dir/$(date +%F).md"',
  'sh -c "rm out/sales/leads.md"',
  'git checkout -- out/sales',
])('so is the shell route: %s', (command) => {
  expect(bash(command)).toMatchObject({ type: 'refuse', why: 'owned', owners: ['sales'] });
});

test("reading and copying from another desk's paths is free", () => {
  expect(bash('cp out/sales/leads.md out/me/ && sed s/a/b/ < out/sales/leads.md').type).toBe(
    'pass',
  );
});

test("a handoff is its desk's alone, also against a delete or move from above", () => {
  for (const verdict of [
    write('out/me/legal/HANDOFF.md'),
    bash('rm -rf out/me'),
    bash('mv out/me/legal x'),
  ]) {
    expect(verdict).toMatchObject({ type: 'refuse', owners: ['legal'] });
  }
});

test('a file that two desks share may be written, and both owners are named', () => {
  expect(write('shared/prices.csv')).toMatchObject({
    type: 'pass',
    changes: [{ owners: ['me', 'sales'] }],
  });
});

test.each([
  ['out/**', 'out/a/HANDOFF.md', true],
  ['out/a', './OUT/a/b/*.md', true],
  ['out/*/a.md', 'out/b/**', true],
  ['**/*.md', 'docs/**', true],
  ['out/{a,b}/**', 'out/b/', true],
  ['out/a/**', 'out/ab/**', false],
  ['out/*.md', 'out/*.csv', false],
  ['out/*.md', 'out/a/b.md', false],
])('%s and %s intersect: %s', (a, b, expected) => {
  expect([patternsIntersect(a, b), patternsIntersect(b, a)]).toEqual([expected, expected]);
});

test('two patterns that match one file always intersect', () => {
  const joined = (...parts: string[]) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((all) => all.join('/'));
  const pattern = joined('a', 'b', '*', '**', 'a*', '?');
  fc.assert(
    fc.property(pattern, pattern, joined('a', 'b', 'ab'), (a, b, file) => {
      const bothMatch = picomatch.isMatch(file, a) && picomatch.isMatch(file, b);
      return !bothMatch || patternsIntersect(a, b);
    }),
    { numRuns: 2000 },
  );
});
