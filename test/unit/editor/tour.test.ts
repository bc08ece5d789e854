import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../../scripts/project';

const read = (...parts: string[]) => readFileSync(path.join(root, ...parts), 'utf8');
const boldIn = (file: string) =>
  read('sample', file)
    .split('**')
    .filter((_, index) => index % 2);

test.each(['ja', 'ko'])('the tour in %s names what the editor shows in it', (language) => {
  const labels = [
    `package.nls.${language}.json`,
    ...readdirSync(path.join(root, 'l10n', language)).map((name) => `l10n/${language}/${name}`),
  ].flatMap((file) => Object.values(JSON.parse(read(file)) as Record<string, string>));
  const known = new Set([...labels.map((label) => label.replace('…', '')), ...boldIn('README.md')]);
  const named = boldIn(`README.${language}.md`);
  expect(named).toHaveLength(boldIn('README.md').length);
  expect(named.filter((name) => !known.has(name))).toEqual([]);
});
