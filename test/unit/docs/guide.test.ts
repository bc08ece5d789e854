import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { translationsInto } from '../../../scripts/translations';

const guide = readFileSync('docs/guide.md', 'utf8');

test('what the guide has in bold is on the screen in just those words', () => {
  const onScreen = [...translationsInto('ko').keys()];
  const links = onScreen.flatMap((text) => [...text.matchAll(/\[(.+?)\]\(command:/g)]);
  const labels = new Set([...onScreen, ...links.map(([, label]) => label)]);
  const named = guide.split('**').filter((_, index) => index % 2);
  expect(named.filter((name) => !labels.has(name))).toEqual([]);
});

test('the guide shows every picture', () => {
  const unused = readdirSync('docs/images').filter((name) => !guide.includes(`(images/${name})`));
  expect(unused).toEqual([]);
});
