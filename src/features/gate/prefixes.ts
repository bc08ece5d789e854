import { isBlanket } from '../../base/shell/harmless';
import { plainCommands } from '../../base/shell/plain';
import { readShell } from '../../base/shell/read';
import { quoted } from '../../base/shell/words';

const maxOffered = 3;
const subcommand = /^[a-z][a-z:-]*$/;

/** How each command of a line begins, such as `npm run build`. None if that says too little. */
export function prefixesOf(line: string): string[][] {
  const prefixes = (plainCommands(line) ?? []).map(prefixOf);
  const distinct = [...new Map(prefixes.map((words) => [words.join(' '), words])).values()];
  return distinct.length <= maxOffered &&
    distinct.every((words) => !isBlanket(`${words.join(' ')} *`))
    ? distinct
    : [];
}

/** Whether a line is nothing but commands that begin with one of these. */
export function beginsWithAny(line: string, prefixes: readonly string[][]): boolean {
  const isCovered = (words: string[]): boolean =>
    prefixes.some((prefix) => prefix.every((word, at) => word === words[at]));
  return prefixes.length > 0 && (plainCommands(line)?.every(isCovered) ?? false);
}

/** It reaches past wrappers and interpreters to the program itself, so `npx` alone is never one. */
function prefixOf(words: string[]): string[] {
  const line = words.map(quoted).join(' ');
  const { invocations, unread } = readShell(line, { cwd: '.', env: {} });
  const inner = invocations.at(-1);
  const isDirect = invocations.slice(0, -1).every(({ isWrapper }) => isWrapper);
  if (!inner || !isDirect || unread.length > 0) return [];
  const start = words.length - inner.args.length;
  if (words[start - 1] !== inner.file) return [];
  const [first = '', second = ''] = inner.args;
  // After an option, any subcommand could follow.
  if (first.startsWith('-')) return words.slice(0, start + 1);
  if (!subcommand.test(first)) return words.slice(0, start);
  return words.slice(0, start + (first === 'run' || subcommand.test(second) ? 2 : 1));
}
