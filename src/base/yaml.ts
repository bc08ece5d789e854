import { t } from '@vscode/l10n';
import { Lexer, parseDocument, Parser } from 'yaml';
import { messageOf } from './errors';
import { readFlatYaml } from './flat-yaml';
import { isRecord } from './validate';

/** Something wrong in a file, at a line counted from 1. */
export interface Problem {
  message: string;
  line: number;
}

export type YamlReading = { fields: Record<string, unknown> } | { problem: Problem };

const maxCharacters = 128 * 1024;
const maxAliases = 100;
const maxDepth = 64;
/** `key: Use when: …` and `tools: *` are common and never valid, and the parser is slow to say so. */
const commonSlip = /^[A-Za-z_-]+: +(?:[A-Za-z][^#\n]*: |\*\r?$)/m;

/** A full-width or no-break character where YAML needs the plain one, as input methods type it. */
export const lookalikeCharacter = /^ *[\u00A0\u3000]|^ *[A-Za-z-]+(?:：|:[\u00A0\u3000])/m;

export function whyLookalikeFails(): string {
  return t('This line has a full-width or no-break space or colon. Type a plain one.');
}

/**
 * Reads a YAML mapping as leniently as Claude Code reads front matter: a repeated key is allowed,
 * and if the source is invalid, values such as `owner: @lead` or `title: Fix: this` are taken as
 * text and tabs as spaces.
 */
export function readYaml(source: string): YamlReading {
  if (source.length > maxCharacters) {
    const message = t('The front matter is longer than {0} characters.', maxCharacters);
    return { problem: { message, line: 1 } };
  }
  if (commonSlip.test(source)) return readStrictYaml(mended(source));
  const strict = readStrictYaml(source);
  if ('fields' in strict) return strict;
  const lenient = mended(source);
  return lenient === source ? strict : readStrictYaml(lenient);
}

/** Making values of the syntax recurses, and Node can die of it rather than throw. Parsing does not. */
function isTooDeep(source: string): boolean {
  const openers = source.match(/[[{]|[-?:](?=\s|$)/g)?.length ?? 0;
  if (openers <= maxDepth) return false;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    // The stack also holds the document and the value being read.
    if (parser.stack.length > maxDepth + 2) return true;
  }
  return false;
}

function readStrictYaml(source: string): YamlReading {
  const fields = readFlatYaml(source);
  return fields ? { fields } : readFullYaml(source);
}

export function readFullYaml(source: string): YamlReading {
  if (isTooDeep(source)) {
    return {
      problem: { message: t('It is nested deeper than the limit of {0}.', maxDepth), line: 1 },
    };
  }
  try {
    const document = parseDocument(source, {
      schema: 'core',
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'silent',
    });
    const [error] = document.errors;
    if (error) return { problem: { message: error.message, line: lineAt(source, error.pos[0]) } };
    const value: unknown = document.toJS({ maxAliasCount: maxAliases }) ?? {};
    if (isRecord(value)) return { fields: value };
    return { problem: { message: t('Expected lines of the form "key: value".'), line: 1 } };
  } catch (error) {
    return { problem: { message: messageOf(error), line: 1 } };
  }
}

/** The line, counted from 1, in which the character at `offset` stands. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function mended(source: string): string {
  return source
    .replace(/^([A-Za-z_-]+):[ \t]+(\S.*)$/gm, (line, key: string, value: string) =>
      needsQuotes(value.trimEnd()) ? `${key}: ${JSON.stringify(value.trimEnd())}` : line,
    )
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
}

function needsQuotes(value: string): boolean {
  if (/^(["']).*\1$/.test(value)) return false;
  if (/^\[.*\]$/.test(value) && 'fields' in readStrictYaml(`list: ${value}`)) return false;
  return /: |[{}[\]*&#!|>%@`]/.test(value);
}
