import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import {
  keyFor,
  readFrontMatter,
  setFields,
  withFrontMatter,
  type FieldChanges,
} from '../../../src/base/front-matter';

const file = (yaml: string) => `---\n${yaml}\n---\nBody\n`;
const set = (text: string, changes: FieldChanges) => setFields(text, changes, 'a.md');

describe('reading', () => {
  test.each([
    ['a clean file', '---\nstatus: open\n---\nBody'],
    ['a BOM and CRLF', '\uFEFF---\r\nstatus: open\r\n---\r\nBody'],
    ['blank lines first', '\n \n---\nstatus: open\n---\nBody'],
    ['spaces after the dashes', '--- \nstatus: open\n---  \nBody'],
    ['comments', '---\n# note\nstatus: open # for now\n---\nBody'],
    ['indented keys', '---\n  status: open\n---\nBody'],
    ['a repeated key', '---\nstatus: done\nstatus: "open"\n---\nBody'],
  ])('%s gives the same fields and body', (_, text) => {
    expect(readFrontMatter(text)).toEqual({ fields: { status: 'open' }, body: 'Body' });
  });

  test('a file without front matter is all body', () => {
    expect(readFrontMatter('\uFEFF# Title\n---\n')).toEqual({ fields: {}, body: '# Title\n---\n' });
  });

  test('a value that is not valid YAML is text, and its neighbours read as usual', () => {
    const yaml =
      'assignee: @kim\ntitle: Fix: this\nstatus: open # note\ncc: [@a, b]\nto:\n  - @c\nwhy: |\n  - @d';
    expect(readFrontMatter(file(yaml))).toMatchObject({
      fields: {
        assignee: '@kim',
        title: 'Fix: this',
        status: 'open',
        cc: ['@a', 'b'],
        to: ['@c'],
        why: '- @d\n',
      },
    });
  });

  test.each([
    ['title: Refund order #1042 for Kim', 'Refund order #1042 for Kim'],
    ['title: #1042 환불 # for now', '#1042 환불'],
    ['done_when: It is posted in #general', 'It is posted in #general'],
    ['status: open #later', 'open'],
    ['check: ! grep -q TODO draft.md', '! grep -q TODO draft.md'],
    ['check: [ -s quotes.md ]', '[ -s quotes.md ]'],
    ['check: [ 3 -le $(wc -l < a) ]', '[ 3 -le $(wc -l < a) ]'],
    ['check: grep "a # b" c', 'grep "a # b" c'],
    ['check: [ "test -s a" ]', ['test -s a']],
    ['check:\n  - ! grep "a: b" c\n  - [ -s d ]', ['! grep "a: b" c', '[ -s d ]']],
    ['check: [ -s a ] # proof', '[ -s a ] # proof'],
    ['check:\n  ! grep -q a b\n  test -s c\n# later', '! grep -q a b\ntest -s c'],
    ['check: "./run me.sh" --all', '"./run me.sh" --all'],
    ['title: "봄 세일" 배너', '"봄 세일" 배너'],
    ["title: 'It''s here' # so", "It's here"],
    ['done_when:\n  - mail: sent', ['mail: sent']],
    ['priority: high #1 customer', 'high'],
    ['id: 12e4567', '12e4567'],
    ['assignee: [@kim,  @lee]', ['@kim', '@lee']],
    ['blocked_by: 1.10', '1.10'],
    ['blocked_by: #12, #13', '#12, #13'],
    ['blocked_by: [007, #12, 3]', ['007', '#12', 3]],
    ['blocked_by:\n  - #12\n  - 1.10 # later', ['#12', '1.10']],
  ])('%j is read as it was typed, and can be changed', (yaml, value) => {
    const [key = ''] = yaml.split(':');
    for (const text of [file(yaml), file(yaml).replaceAll('\n', '\r\n')]) {
      expect(readFrontMatter(text)).toHaveProperty('fields', { [key]: value });
      expect(readFrontMatter(set(text, { [key]: 'x' }))).toHaveProperty('fields', { [key]: 'x' });
    }
  });

  test('front matter is never run as a program', () => {
    const text = '---js\n{ ran: (globalThis.frontMatterRan = true) }\n---\n';
    expect(readFrontMatter(text)).toEqual({ fields: {}, body: text });
    expect(globalThis).not.toHaveProperty('frontMatterRan');
  });

  test.each([
    ['\n---\nid: 1\ntitle: "open\nstatus: x\n---\n', 4, 'not valid YAML'],
    ['---\nid: 1\n', 1, 'no closing'],
    ['---\rid: 1\r---\r', 1, 'CR alone'],
    [file('id: 1\n<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> b'), 3, 'merge conflict'],
    [file('\n'.repeat(2001)), 2, '2000 lines'],
    [file(`a: ${'x'.repeat(140_000)}`), 2, '131072 characters'],
  ])('a problem names its line and cause, each time (%#)', (text, line, cause) => {
    const problem = { line, message: expect.stringContaining(cause) as string };
    expect([readFrontMatter(text), readFrontMatter(text)]).toEqual([{ problem }, { problem }]);
    expect(() => set(text, { id: 2 })).toThrow(`a.md:${line}: `);
  });

  test('a key is found however it is spelled', () => {
    expect(keyFor({ 'Blocked-By': 1 }, 'blocked_by')).toBe('Blocked-By');
    expect(keyFor({}, 'blocked_by')).toBe('blocked_by');
  });
});

describe('editing', () => {
  test.each<[string, FieldChanges, string]>([
    ['a:   x  # why\nid: 010', { a: 'y' }, 'a:   y  # why\nid: 010'],
    ["a: 'x'", { a: "it's" }, "a: 'it''s'"],
    ['a: "x"', { a: 'y' }, 'a: "y"'],
    ['a: # why\nb: 1', { a: 'y' }, 'a: y # why\nb: 1'],
    ['a: @kim # why\nb: Fix: it', { a: 'lee', b: 'z' }, 'a: lee # why\nb: z'],
    ['a: [x] # why', { a: ['x', 'y, z', 3] }, 'a: [x, "y, z", 3] # why'],
    ['a:\n- x # one\n- y\n# next', { a: ['x', 'z'] }, 'a:\n- x # one\n- z\n# next'],
    ['a: # why\n  - x\nb: 1', { a: [] }, 'a: [] # why\nb: 1'],
    ['a: >\n  x\n  y\n\nb: 1', { a: 'z' }, 'a: z\n\nb: 1'],
    ['a: x # why\nb: 1', { a: 'one\ntwo' }, 'a: |- # why\n  one\n  two\nb: 1'],
    ['a:\n  - x\n# about b\nb: 1\na: 2', { a: undefined }, '# about b\nb: 1'],
    ['n:\n  a: 1', { a: 'no' }, 'n:\n  a: 1\na: "no"'],
  ])('%j changes only in its own bytes', (before, changes, after) => {
    expect(set(file(before), changes)).toBe(file(after));
    const windows = (yaml: string) => `\uFEFF${file(yaml).replaceAll('\n', '\r\n')}`;
    expect(set(windows(before), changes)).toBe(windows(after));
  });

  test('front matter is added where there is none', () => {
    expect(set('\uFEFF# T\r\n', { a: 1 })).toBe('\uFEFF---\r\na: 1\r\n---\r\n# T\r\n');
  });

  test('an edit that would change another field is refused', () => {
    expect(() => set(file('a: &x 1\nb: *x'), { a: 2 })).toThrow('cannot be changed safely');
  });
});

describe('for any values', () => {
  const settings = { seed: 7, numRuns: 500 };
  const pieces = [...Array.from('ab1 \n\r\t:#-"\'[],@|\\&*가\u2028\u0085'), '---', ': ', 'null'];
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces) }),
    fc.string({ unit: 'grapheme' }),
  );
  const scalar = fc.oneof(text, fc.integer(), fc.boolean());
  const value = fc.oneof(scalar, fc.array(scalar, { maxLength: 3 }));
  const written = fc.constantFrom(
    ...[' x', ' "x" # c', " 'x'", '', ' # c', ' @kim', ' a: b', ' [x, "y"]', ' [\n  x,\n  y\n]'],
    ...['\n  - x\n  # c\n  - y', '\n- "x"', '\n  - @x', ' |\n  x\n\n  y', ' x\n  y', '\n  n: 1'],
    ...[' x\n  # c', ' x\n\n# c', ' x #1 # c', ' 007', ' [#1, 1.10]', '\n  - #1\n  - 01'],
  );

  test('a new file reads back as given, also with a strict parser', () => {
    const fields = fc.dictionary(fc.constantFrom('id', 'title', '담당', 'a b'), value);
    fc.assert(
      fc.property(fields, text, (given, body) => {
        const made = withFrontMatter(given, body);
        expect(readFrontMatter(made)).toEqual({ fields: given, body });
        expect(parse(made.slice(4, made.indexOf('\n---') + 1)) ?? {}).toEqual(given);
      }),
      settings,
    );
  });

  test('an edit gives the value, and keeps the bytes around it', () => {
    const change = fc.option(value, { nil: undefined });
    const lineEnd = fc.constantFrom('\n', '\r\n');
    fc.assert(
      fc.property(written, written, written, change, lineEnd, (a, b, c, next, end) => {
        const lines = (source: string) => source.replaceAll('\n', end);
        const [above, below] = [lines(`---\na:${a}\n`), lines(`c:${c}\n---\nBody\n`)];
        const edited = set(above + lines(`b:${b}\n`) + below, { b: next });
        expect([edited.slice(0, above.length), edited.slice(-below.length)]).toEqual([
          above,
          below,
        ]);
        const reading = readFrontMatter(edited);
        expect('fields' in reading && reading.fields.b).toEqual(next);
      }),
      settings,
    );
  });
});

test('a no-break space after a key is named as the cause, with its line', () => {
  expect(readFrontMatter('---\nid: a\ntitle:\u00A0Prices\n---\n')).toEqual({
    problem: { message: expect.stringContaining('no-break space'), line: 3 },
  });
});
