import { t } from '@vscode/l10n';
import { Lexer, parseDocument, Parser } from 'yaml';
import { messageOf } from '../errors';
import { readFlatYaml } from './flat';
import { isRecord } from '../validate';

/** Something wrong in a file, at a line counted from 1. */
export interface Problem {
  message: string;
  line: number;
}

export type YamlReading = { fields: Record<string, unknown> } | { problem: Problem };

const maxAliases = 100;
const maxDepth = 64;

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

/** Reads a mapping that is valid YAML, but for repeated keys. */
export function parseYaml(source: string): YamlReading {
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
