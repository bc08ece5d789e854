import { expect, test } from 'vitest';
import { changesIn, typedSince, withTyped } from '../../../webview/frame/form-draft';

test.each([
  ['Buy flour.', 'Buy rye.', 'Buy flour.\nNever prepay.', 'Buy rye.\nNever prepay.'],
  ['a\nb', 'mine\nb', 'theirs\nb', 'mine\ntheirs\nb'],
  ['a\nb', 'a\nc ', 'a\nc', 'a\nc '],
  ['sonnet', 'haiku', 'opus', 'haiku'],
  [
    ['Read', 'Bash'],
    ['Read', 'Bash', 'Edit'],
    ['Read', 'Glob'],
    ['Read', 'Edit', 'Glob'],
  ],
  [['Read'], null, ['Read', 'Glob'], null],
])('%j, typed as %j and stored meanwhile as %j, is %j', (was, typed, now, expected) => {
  const draft = withTyped({}, { field: typed }, { field: was, other: 1 });
  expect(changesIn(draft, { field: now, other: 2 })).toEqual({ field: expected });
});

test('a field that is typed back to what is stored leaves the draft', () => {
  const stored = { name: 'a' };
  expect(withTyped(withTyped({}, { name: 'b' }, stored), stored, stored)).toEqual({});
});

test('what is typed during a save stays, once', () => {
  const stored = { name: 'a', text: 'one\ntwo' };
  const saved = { name: 'b', text: 'one\nthree' };
  const sent = withTyped({}, saved, stored);
  const left = typedSince(sent, withTyped(sent, { text: 'one\nthree!' }, stored));
  expect(changesIn(left, saved)).toEqual({ text: 'one\nthree!' });
});
