import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { schemaFile, schemaText, sections } from '../../../scripts/schema';

test('the JSON Schema of desks.json is up to date (run "npx tsx scripts/schema.ts")', async () => {
  expect(readFileSync(schemaFile, 'utf8')).toBe(await schemaText());
});

test('the JSON Schema has every section that a feature declares', () => {
  const declared = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [
      ...readFileSync(path.join('src', file), 'utf8').matchAll(
        /const \w+Section\b[^=]*= \{\s*key: '(\w+)'/g,
      ),
    ])
    .map(([, key]) => key);
  expect(sections.map(({ key }) => key).sort()).toEqual(declared.sort());
});
