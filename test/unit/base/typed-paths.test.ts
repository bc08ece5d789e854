import { expect, test } from 'vitest';
import { pathsIn } from '../../../src/base/typed-paths';

test.each([
  ['orders, Mail In,', ['orders', 'Mail In']],
  ['注文、請求書', ['注文', '請求書']],
  ['inbox/*.{csv,xlsx}, "Smith, John"', ['inbox/*.{csv,xlsx}', 'Smith, John']],
  [' ', []],
])('the paths in %j', (text, paths) => {
  expect(pathsIn(text)).toEqual(paths);
});
