import fc from 'fast-check';
import { parse, type ParseError } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { withoutJsonValue } from '../../../src/base/json-removal';

test('an item leaves valid JSON and every comment behind, however the list is laid out', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n', ' /* a, b */ ', ' // c,\n');
  const items = fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(items, fc.nat(), fc.boolean(), (gaps, pick, hasLastComma) => {
      const text = `[${gaps.map(([a, b], n) => `${a}"${n}"${b}`).join()}${hasLastComma ? ',' : ''}]`;
      const index = pick % gaps.length;
      const after = withoutJsonValue(text, [index]);
      const errors: ParseError[] = [];
      expect(parse(after, errors, { allowTrailingComma: true })).toEqual(
        gaps.map((_, n) => String(n)).toSpliced(index, 1),
      );
      expect(errors).toEqual([]);
      expect(after.match(/a, b|c,/g)).toEqual(text.match(/a, b|c,/g));
    }),
  );
});

test('a key goes with its line', () => {
  const text = '{\n  "a": 1, // why\n  "b": { "c": 2 }\n}\n';
  expect(withoutJsonValue(text, ['b'])).toBe('{\n  "a": 1 // why\n}\n');
  expect(withoutJsonValue(text, ['x', 'y'])).toBe(text);
});
