import { readdirSync, readFileSync } from 'node:fs';

export const languages = readdirSync('l10n').sort();

/** Each file of a language, with its translations by their English text. */
export function translationFiles(language: string): [file: string, Record<string, string>][] {
  return readdirSync(`l10n/${language}`)
    .sort()
    .map((name) => `l10n/${language}/${name}`)
    .map((file) => [file, JSON.parse(readFileSync(file, 'utf8')) as Record<string, string>]);
}

export function translationsInto(language: string): Map<string, string> {
  return new Map(translationFiles(language).flatMap(([, texts]) => Object.entries(texts)));
}
