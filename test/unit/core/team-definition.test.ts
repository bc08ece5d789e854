import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFlatYaml } from '../../../src/base/yaml/flat';
import { readYaml } from '../../../src/base/yaml';
import { readFullYaml } from '../../../src/base/yaml/parse';
import { readDefinition } from '../../../src/core/team/definition';
import { readAgentFile } from '../../../src/core/team/team';

const cases = path.join(import.meta.dirname, '../../fixtures/agent-cases');
const expected: Record<string, object | null> = JSON.parse(
  readFileSync(path.join(cases, 'expected.json'), 'utf8'),
);

function definitionIn(name: string) {
  const reading = readAgentFile(path.join(cases, name));
  return 'definition' in reading ? reading.definition : null;
}

const withFields = (more: string) => readDefinition(`---\nname: x\ndescription: d\n${more}\n---\n`);

describe('a definition is read as Claude Code reads it', () => {
  test.each(Object.entries(expected))('%s', (name, loaded) => {
    const definition = definitionIn(name);
    expect(definition && { name: definition.name, description: definition.description }).toEqual(
      loaded,
    );
  });

  test.each([
    ['allowed_tools.md', undefined],
    ['desc_dashes.md', undefined],
    ['dup_tools.md', ['Bash']],
    ['tools_emptylist.md', []],
    ['tools_emptystr.md', []],
    ['tools_star_q.md', undefined],
  ])('the tools of %s', (name, tools) => {
    expect(definitionIn(name)?.tools).toEqual(tools);
  });

  test('commas inside brackets stay in one tool', () => {
    expect(withFields('tools: Read Agent(a, b),Bash(git add:*)')).toMatchObject({
      definition: { tools: ['Read', 'Agent(a, b)', 'Bash(git add:*)'] },
    });
  });
});

describe('a skipped file comes with its cause', () => {
  test.each([
    ['merge_conflict.md', 4, /merge conflict/],
    ['utf16.md', 1, /UTF-8/],
    ['cr_only.md', 1, /CR alone/],
    ['unclosed.md', 1, /no closing/],
    ['blank_before.md', 1, /very first line/],
    ['name_colon.md', 2, /":"/],
    ['desc_multi_example.md', 3, /not valid YAML/],
  ])('%s', (name, line, message) => {
    expect(readAgentFile(path.join(cases, name))).toMatchObject({
      problem: { line, message: expect.stringMatching(message) },
    });
  });

  test.each([
    ['writes: out/fin/**, data/books.csv', ['out/fin/**', 'data/books.csv']],
    ['writes: out/{a,b}/**,Old notes/*.{md,txt}', ['out/{a,b}/**', 'Old notes/*.{md,txt}']],
    ['writes: out/** 経理、data', ['out/**', '経理', 'data']],
    ['writes: ["a, b.csv"]', ['a, b.csv']],
    ['writes: [out/**, { a: b }]', ['out/**']],
  ])('the paths of "%s" are claimed', (line, writes) => {
    expect(withFields(`desk:\n  ${line}`)).toMatchObject({ definition: { desk: { writes } } });
  });

  test('a slip beside the claims stops the desk, and leaves its files protected', () => {
    expect(withFields('desk:\n  role: manager\n  writes: out/**\n  handoff: a.md')).toMatchObject({
      definition: { desk: { writes: ['out/**'], handoff: 'a.md' }, deskProblem: { line: 4 } },
    });
  });

  test('a desk key that cannot be read is kept as a problem, not dropped', () => {
    expect(withFields('desk:\n  dailyUsd: lots')).toMatchObject({
      definition: { deskProblem: { line: 4, message: expect.stringContaining('dailyUsd') } },
    });
  });
});

describe('limits', () => {
  test('YAML aliases cannot blow a small file up', () => {
    const levels = Array.from(
      { length: 12 },
      (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join(', ')}]`,
    );
    const reading = withFields(['a0: &a0 [x]', ...levels].join('\n'));
    expect(JSON.stringify(reading).length).toBeLessThan(5000);
  });

  test('front matter past its size is refused', () => {
    expect(withFields(`notes: ${'x'.repeat(200_000)}`)).toMatchObject({
      problem: { message: expect.stringContaining('longer than') },
    });
  });

  test('deep nesting does not crash the reader', () => {
    const reading = withFields(`notes:\n  - ${'['.repeat(20_000)}${']'.repeat(20_000)}`);
    expect(reading).toHaveProperty('problem');
  });

  test('no text makes the reader throw', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => {
        expect(withFields(text)).toBeTypeOf('object');
      }),
    );
  });
});

describe('the quick YAML reader', () => {
  const piece = fc.constantFrom(
    ...[
      'a',
      'word',
      '한글',
      '語',
      '0',
      '1',
      '07',
      '1.5',
      '1e3',
      '0x1F',
      '0o7',
      '.inf',
      '2026-01-02',
    ],
    ...[
      'true',
      'False',
      ...'e E x o 0 .inf .NaN 0x1F 0o7 1e3 1_000 1:30'.split(' '),
      'null',
      '~',
      '<<',
      '__proto__',
      '\\',
      '\\n',
      '\t',
      '\u00A0',
      '\u3000',
      '😀',
    ],
    ...[' ', ' ', ...'-?:,[]{}#&*!|>\'"%@`+._/=', ': ', ' #', '- ', '**', '---', '...'],
  );
  const plain = fc.constantFrom('a', 'two words', '5', 'out/a/**', '[a, b/**]', '"q"', '');
  const value = fc.oneof(
    plain,
    plain,
    fc.array(piece, { maxLength: 4 }).map((parts) => parts.join('')),
    fc.array(piece, { maxLength: 4 }).map((parts) => `[${parts.join('')}]`),
    fc.array(piece, { maxLength: 3 }).map((parts) => `"${parts.join('')}"`),
  );
  const key = fc.constantFrom('a', 'b', 'desk', 'x-y', 'null', 'e1', 'constructor');
  const indent = fc.constantFrom('', '', '', '  ', '  ', '    ', ' ');
  const line = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(indent, key, value).map(([i, k, v]) => `${i}${k}: ${v}`) },
    { weight: 3, arbitrary: fc.tuple(indent, key).map(([i, k]) => `${i}${k}:`) },
    { weight: 3, arbitrary: fc.tuple(indent, value).map(([i, v]) => `${i}- ${v}`) },
    {
      weight: 1,
      arbitrary: fc.tuple(indent, fc.constantFrom('', '# note', 'more')).map((p) => p.join('')),
    },
  );

  test('gives what the full parser gives, whenever it gives anything', () => {
    let taken = 0;
    fc.assert(
      fc.property(fc.array(line, { maxLength: 5 }), fc.constantFrom('\n', '\r\n'), (lines, end) => {
        const source = lines.map((text) => text + end).join('');
        const fields = readFlatYaml(source);
        if (!fields) return;
        taken++;
        expect(readFullYaml(source)).toEqual({ fields });
      }),
      { numRuns: 20_000 },
    );
    expect(taken).toBeGreaterThan(2000);
  });

  test('reads a block of lines as the full parser does, whenever it reads it', () => {
    const text = fc.oneof(plain, value, fc.constantFrom('', '', 'a: b', '# note'));
    const lines = fc.array(fc.tuple(fc.constantFrom('  ', '  ', '  ', '   ', ' ', ''), text));
    let taken = 0;
    fc.assert(
      fc.property(fc.constantFrom('|', '|-', '|+', '>'), lines, line, (head, block, next) => {
        const source = `a: ${head}\n${block.map((parts) => `${parts.join('')}\n`).join('')}${next}\n`;
        const fields = readFlatYaml(source);
        if (!fields) return;
        taken++;
        expect(readFullYaml(source)).toEqual({ fields });
      }),
      { numRuns: 10_000 },
    );
    expect(taken).toBeGreaterThan(100);
  });

  test('leniency never changes how valid YAML is read', () => {
    const withColon = fc.tuple(key, value, value).map(([k, a, b]) => `${k}: w${a}: ${b}`);
    fc.assert(
      fc.property(fc.array(fc.oneof(line, withColon), { maxLength: 3 }), (lines) => {
        const source = lines.map((text) => `${text}\n`).join('');
        const strict = readFullYaml(source);
        if ('fields' in strict) expect(readYaml(source)).toEqual(strict);
      }),
      { numRuns: 5000 },
    );
  });
});
