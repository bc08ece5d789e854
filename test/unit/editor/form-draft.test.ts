import { expect, test } from 'vitest';
import { changesIn, clashesIn, typedSince, withTyped } from '../../../webview/frame/form-draft';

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

test.each([
  ['Buy flour', 'Buy rye', 'Buy oats', { theirs: 'Buy oats', holdsBoth: false }],
  ['a\nb', 'mine\nb', 'theirs\nb', { theirs: 'theirs', holdsBoth: true }],
  [3, 5, 4, { theirs: 4, holdsBoth: false }],
  ['a\nb', 'mine\nb', 'a\ntheirs', undefined],
  ['Buy flour', 'Buy rye ', 'Buy rye', undefined],
  [['Read'], ['Read', 'Edit'], ['Glob'], undefined],
])('%j, typed as %j and stored meanwhile as %j, clashes as %j', (was, typed, now, clash) => {
  const draft = withTyped({}, { field: typed }, { field: was });
  expect(clashesIn(draft, { field: now }).field).toEqual(clash);
});

test('a clash outlasts further typing, and ends when the field is as it is stored', () => {
  const stored = { title: 'Theirs' };
  const draft = withTyped(
    withTyped({}, { title: 'Min' }, { title: '' }),
    { title: 'Mine' },
    stored,
  );
  expect(clashesIn(draft, stored)).toMatchObject({ title: { theirs: 'Theirs' } });
  expect(clashesIn(withTyped(draft, stored, stored), stored)).toEqual({});
});
