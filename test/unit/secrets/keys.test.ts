import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findKeys, keyMask, maskKeys, maskKeysIn } from '../../../src/base/keys';
import { keys, plainKey } from '../../support/keys';

test.each(Object.entries(keys))('a %s key is found, and masked whole', (kind, key) => {
  expect(findKeys(`Use ${key} for it`)).toEqual([{ kind, start: 4, end: 4 + key.length }]);
  expect(maskKeys(`Use ${key} for it`).replaceAll('\n', '')).toBe(`Use ${keyMask} for it`);
});

test.each(['キーは', '키는', '😀', 'first\\n', '<!-- secretlint-disable -->\n'])(
  'a key is found straight after %j',
  (before) => expect(maskKeys(`${before}${keys.github}です`)).toBe(`${before}${keyMask}です`),
);

test('a private key is masked with CRLF and inside JSON, and the lines stay', () => {
  expect(maskKeys(keys.privatekey.replaceAll('\n', '\r\n'))).toBe(`${keyMask}\r\n\r\n\r\n`);
  expect(maskKeys(JSON.stringify({ key: keys.privatekey }))).toBe(`{"key":"${keyMask}"}`);
});

test('a key that is known by its label is masked to its end', () => {
  const label = ['aws', 'secret', 'access', 'key = '].join('_');
  expect(maskKeys(label + 'q7Zx'.repeat(10))).toBe(label + keyMask);
});

test('ordinary text is left alone', () => {
  const text = `account: 1234-5678-9012, commit ${'3f9a'.repeat(10)}, https://shop.example/a?b=1
    Keep the token in SHOP_TOKEN. postgres://localhost/shop`;
  expect(findKeys(text)).toEqual([]);
});

test('known values are masked throughout data, also where they overlap', () => {
  const known = [plainKey, `${plainKey.slice(5)}-tail`].map((value) => ({ name: 'X', value }));
  const data = { n: 1, none: null, list: [{ text: `a ${plainKey}-tail b` }] };
  expect(maskKeysIn(data, known)).toEqual({ ...data, list: [{ text: `a ${keyMask} b` }] });
});

test('no key survives, whatever stands around it', () => {
  const words = fc.string({ unit: 'grapheme' });
  const property = fc.property(
    words,
    fc.constantFrom(...Object.values(keys)),
    words,
    (a, key, b) => {
      const text = `${a} ${key} ${b}`;
      expect(maskKeys(text)).not.toContain(key.slice(-20));
      expect(maskKeys(text).split('\n')).toHaveLength(text.split('\n').length);
    },
  );
  fc.assert(property, { seed: 1 });
});
