import type { Command, Word } from 'unbash';
import { InputError } from '../errors';
import { readShell, type Reading } from './read';

const maxLength = 100_000;
const plainParts = new Set(['Literal', 'SingleQuoted', 'DoubleQuoted', 'Glob']);

/** The commands that a line joins with `&&`, `||`, `|` or `;`, as written. */
export function outlineOf(line: string): Reading['outline'] {
  try {
    if (line.length <= maxLength) return readShell(line, { cwd: '.', env: {} }).outline;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return { commands: [], hasCompound: false, isValid: false };
}

/** The words of each command, if the line is only such commands and all their words are literal. */
export function plainCommands(line: string): string[][] | undefined {
  const { commands, hasCompound, isValid } = outlineOf(line);
  const parts = commands.map(literalWords);
  const isPlain =
    isValid && !hasCompound && parts.length > 0 && parts.every((part) => part !== undefined);
  return isPlain ? parts : undefined;
}

function literalWords({ name, prefix, args, redirects }: Command): string[] | undefined {
  const words = [name, ...args].flatMap((word) =>
    word?.type === 'Word' && isLiteral(word) ? word.value : [],
  );
  const isHarmless = redirects.every(
    (redirect) =>
      redirect.type === 'Redirect' &&
      /^(?:&?>\/dev\/null|>&[12])$/.test(redirect.operator + String(redirect.target?.text)),
  );
  const isPlain = prefix.length === 0 && isHarmless && words.length === args.length + 1;
  // A name with a space in it could pass for a command and its first argument.
  return isPlain && !/\s/.test(words[0] ?? '') ? words : undefined;
}

function isLiteral({ parts = [] }: Word): boolean {
  return parts.every(
    (part) =>
      plainParts.has(part.type) &&
      (!('parts' in part) || (part.parts ?? []).every(({ type }) => type === 'Literal')),
  );
}
