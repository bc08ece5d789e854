import { english } from './en';
import { japanese } from './ja';
import { korean } from './ko';

export const languages = ['en', 'ko', 'ja'] as const;
export type Language = (typeof languages)[number];

/** A part that a desk plays in a template. */
export type Part =
  | 'convener'
  | 'router'
  | 'gate'
  | 'sourcing'
  | 'content'
  | 'growth'
  | 'platform'
  | 'productLead'
  | 'marketingLead'
  | 'legal'
  | 'finance';

/** All that new definitions say, in one language. */
export interface Wording {
  description(name: string, aliases: string[], topics: string[]): string;
  prohibitionsHeading: string;
  dutiesHeading: string;
  /** For every desk. */
  prohibitions: string[];
  neverWriteOutside: (folder: string) => string;
  /** In its place, for a desk that builds: its work is the project's own files. */
  neverChangeOthers: string;
  reportsGoIn: (folder: string) => string;
  duty(topics: string[]): string;
  askDirectly: string;
  parts: Record<Part, Record<'aliases' | 'topics' | 'prohibitions' | 'duties', string[]>>;
}

export function wording(language: Language): Wording {
  return { en: english, ko: korean, ja: japanese }[language];
}

/** The language for a locale such as `ko`, `ja-JP` or `ko_KR.UTF-8`. */
export function languageOf(locale: string): Language {
  return languages.find((language) => locale.split(/[-_.]/)[0] === language) ?? 'en';
}
