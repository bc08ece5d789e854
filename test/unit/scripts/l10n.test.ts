import { expect, test } from 'vitest';
import { checkTranslations } from '../../../scripts/l10n';
import { languages } from '../../../scripts/translations';

test('all that a user reads is in Korean and Japanese too, with the same placeholders', () => {
  expect(languages).toEqual(['ja', 'ko']);
  expect(checkTranslations().map(({ file, problem }) => `${file}: ${problem}`)).toEqual([]);
});
