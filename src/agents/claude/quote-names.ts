import type { Command, Word } from 'unbash';
import { outlineOf } from '../../base/shell/plain';

/*
 * Claude Code lets `wc -l orders.csv` run, and `wc -l "주문".csv` too, but asks about
 * `wc -l 주문.csv`: it does not judge a bare word beyond ASCII. The shell reads the last two alike.
 */

/** Programs that Claude Code may allow with no rule. Any other is asked about, quoted or not. */
const everydayPrograms = new Set(
  'cat cd cp cut diff du echo find grep head ls mkdir mv printf rm sed sort stat tail test touch uniq wc'.split(
    ' ',
  ),
);
const foreignLetters = /(?:(?![\0-\x7F])[\p{L}\p{M}\p{N}])+/gu;
const bareWord = /^[\p{L}\p{M}\p{N}_./*,:=+%-]+$/u;

/**
 * The same command with such letters in quotes, for Claude Code to judge as it would any other.
 * Permission rules match the text as written, so one that has any of those letters leaves it alone.
 */
export function withNamesQuoted(command: string, rules: readonly string[]): string {
  if (command.search(foreignLetters) < 0) return command;
  const inRules = rules.flatMap((rule) => rule.normalize().match(foreignLetters) ?? []);
  const normalized = command.normalize();
  if (inRules.some((letters) => normalized.includes(letters))) return command;

  const { commands, isValid } = outlineOf(command);
  if (!isValid) return command;
  const words = commands
    .flatMap(namesIn)
    .filter(({ text, pos, end }) => bareWord.test(text) && command.slice(pos, end) === text)
    .sort((a, b) => a.pos - b.pos);
  const pieces = words.map(
    ({ text, pos }, at) =>
      command.slice(words[at - 1]?.end ?? 0, pos) + text.replace(foreignLetters, '"$&"'),
  );
  return pieces.join('') + command.slice(words.at(-1)?.end ?? 0);
}

function namesIn(node: Command): Word[] {
  if (!everydayPrograms.has(node.name?.text ?? '')) return [];
  const files = node.redirects.flatMap((redirect) =>
    redirect.type === 'Redirect' && /^(?:<|>>?)$/.test(redirect.operator)
      ? (redirect.target ?? [])
      : [],
  );
  return [...node.args.filter((word) => word.type === 'Word'), ...files];
}
