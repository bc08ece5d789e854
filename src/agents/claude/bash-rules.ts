import type { Settings } from '@anthropic-ai/claude-agent-sdk/core';
import type { CommandPolicy } from '../../core/agent/agent';
import { plainCommands } from '../../base/shell/plain';

/*
 * What Claude Code's permissions say of a command that Desks runs on a desk's behalf. Claude Code
 * cannot be asked, so this follows its documented rules, and allows only where they plainly do.
 */

const readingPrograms = new Set(
  '[ cat cmp diff echo exit false grep head ls tail test true wc'.split(' '),
);
const leavesFolder = /(?:^|=|^-\w+)[/~]|\.\.|^[A-Za-z]:/;

/** `layers` are all the settings that apply to the desk. */
export function bashRuling(
  command: string,
  layers: readonly Settings[],
  mode: string,
): CommandPolicy['ruling'] {
  const rules = (kind: 'allow' | 'ask' | 'deny'): string[] =>
    layers.flatMap(({ permissions }) => permissions?.[kind] ?? []);
  const parts = plainCommands(command);
  const isTouched = (kind: 'ask' | 'deny'): boolean =>
    patternsOf(rules(kind)).some((pattern) =>
      parts
        ? [command, ...parts.map(lineOf)].some((line) => fitsRule(pattern, line))
        : fitsRule(`*${pattern.replace(/[ :]?\*$/, '')}*`, command),
    );
  if (isTouched('deny')) return 'deny';
  if (isTouched('ask')) return 'ask';

  const guardsReads = [...rules('deny'), ...rules('ask')].some((rule) => rule.startsWith('Read'));
  const onlyReads = (words: string[]): boolean =>
    !guardsReads &&
    readingPrograms.has(words[0] ?? '') &&
    !words.some((word) => leavesFolder.test(word) || /\$\(|`/.test(word));
  if (parts?.every(onlyReads)) return 'allow';

  // A hook would have had its say on the desk's own command, and has none here.
  const isWatched = layers.some(({ hooks }) => hooks?.PreToolUse?.length);
  if (isWatched || mode === 'plan') return 'unsure';
  const allowed = patternsOf(rules('allow'));
  const isAllowed = (words: string[]): boolean =>
    onlyReads(words) || allowed.some((pattern) => fitsRule(pattern, lineOf(words)));
  const isFree = mode === 'bypassPermissions' || allowed.includes('*') || allowed.includes(command);
  return isFree || parts?.every(isAllowed) ? 'allow' : 'unsure';
}

function patternsOf(rules: readonly string[]): string[] {
  return rules.flatMap((rule) =>
    rule === 'Bash' ? '*' : (/^Bash\((.+)\)$/s.exec(rule)?.[1] ?? []),
  );
}

/** `*` is any text, and a last ` *` or `:*` is also nothing at all. */
export function fitsRule(pattern: string, line: string): boolean {
  const [first = '', ...rest] = pattern.replace(/:\*$/, ' *').split('*');
  const last = rest.pop();
  if (last === undefined) return line === first;
  if (rest.length === 0 && last === '' && `${line} ` === first) return true;
  if (!line.startsWith(first)) return false;
  let at = first.length;
  for (const piece of rest) {
    at = line.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return line.slice(at).endsWith(last);
}

function lineOf(words: readonly string[]): string {
  return words.join(' ');
}
