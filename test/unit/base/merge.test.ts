import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeLines } from '../../../src/base/merge';

test.each([
  ['changes to neighbouring lines', 'a\nb\n', 'A\nb\n', 'a\nB\n', 'A\nB\n'],
  ['a line added below one that was changed', 'a\n', 'A\n', 'a\nb\n', 'A\nb\n'],
  ['lines added at one place', 'a\n', 'a\nb\n', 'a\nc\n', 'a\nb\nc\n'],
  ['one change made by both', 'a\nb', 'A\nb', 'A\nb\nc', 'A\nb\nc'],
  ['two changes to one line', 'a\n', 'b\n', 'c\n', 'b\nc\n'],
  ['a change to a line that the other removed', 'a\nb\n', 'b\n', 'A\nb\n', 'A\nb\n'],
  ['other line ends', 'a\nb\n', 'A\nb\n', 'a\r\nb\r\nc\r\n', 'A\r\nb\r\nc\r\n'],
])('merges %s', (_, base, ours, theirs, merged) => {
  expect(mergeLines(base, ours, theirs)).toBe(merged);
});

test('no line that a side added or both kept is lost, and none that a side removed comes back', () => {
  const fate = fc.constantFrom('keep', 'remove', 'change', 'add');
  fc.assert(
    fc.property(fc.array(fc.tuple(fate, fate)), (fates) => {
      const base = ['top', ...fates.map((_, at) => `line ${at}`)];
      const [ours, theirs] = [0, 1].map((side) => [
        'top',
        ...fates.flatMap((both, at) => {
          const [old, made] = [`line ${at}`, `side ${side} ${at}`];
          return { keep: [old], remove: [], change: [made], add: [old, made] }[both[side]!];
        }),
      ]) as [string[], string[]];
      const merged = mergeLines(base.join('\n'), ours.join('\n'), theirs.join('\n')).split('\n');
      for (const [side, other] of [
        [ours, theirs],
        [theirs, ours],
      ] as const) {
        expect(merged.filter((line) => side.includes(line))).toEqual(
          side.filter((line) => !base.includes(line) || other.includes(line)),
        );
      }
    }),
    { seed: 1 },
  );
});
