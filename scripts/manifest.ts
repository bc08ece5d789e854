import { readFileSync, writeFileSync } from 'node:fs';
import { format } from 'prettier';
import { describeExtension } from './contributions';
import { languages, translationsInto } from './translations';

/** What package.json and its translations should hold, by file name. */
export async function manifestFiles(): Promise<Map<string, string>> {
  const { fields, texts } = describeExtension();
  const written = JSON.parse(readFileSync('package.json', 'utf8')) as object;
  const values = new Map<string, object>([
    ['package.json', { ...written, ...fields }],
    ['package.nls.json', texts],
  ]);
  for (const language of languages) {
    const translations = translationsInto(language);
    const entries = Object.entries(texts).map(([key, text]) => [key, translations.get(text)]);
    values.set(`package.nls.${language}.json`, Object.fromEntries(entries) as object);
  }
  const files = new Map<string, string>();
  for (const [filepath, value] of values) {
    files.set(filepath, await format(JSON.stringify(value, undefined, 2), { filepath }));
  }
  return files;
}

if (process.argv[1] === import.meta.filename) {
  for (const [file, text] of await manifestFiles()) writeFileSync(file, text);
}
