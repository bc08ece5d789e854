import type { Settings } from '@anthropic-ai/claude-agent-sdk/core';
import type { CommandTerms } from '../../core/agent/tool-use';
import { isBlanket, isHarmless, readsFolder } from '../../base/shell/harmless';
import { plainCommands } from '../../base/shell/plain';

/*
 * What Claude Code's permissions say of a command that Desks runs on a desk's behalf. Claude Code
 * cannot be asked, so this follows its documented rules, and allows only where they plainly do.
 */

/** `layers` are all the settings that apply to the desk. */
export function bashRuling(
  command: string,
  layers: readonly Settings[],
  mode: string,
): CommandTerms['ruling'] {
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
  const onlyReads = (words: string[]): boolean => !guardsReads && readsFolder(words);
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

/** Whether `rules` or the mode allow any program, and nothing narrower speaks for this command. */
export function isOnlyBlanketAllowed(
  command: string,
  rules: readonly string[],
  mode: string,
  tool = 'Bash',
): boolean {
  const patterns = patternsOf(rules, tool);
  const blankets = patterns.filter(isBlanket);
  const narrow = patterns.filter((pattern) => !isBlanket(pattern));
  if (narrow.includes(command)) return false;
  const parts = plainCommands(command);
  const fitsAny = (some: string[], words: string[]): boolean =>
    some.some((pattern) => fitsRule(pattern, lineOf(words)));
  const open = parts?.filter((words) => !isHarmless(words) && !fitsAny(narrow, words));
  if (open?.length === 0) return false;
  if (mode === 'bypassPermissions') return true;
  return open ? open.some((words) => fitsAny(blankets, words)) : blankets.length > 0;
}

function patternsOf(rules: readonly string[], tool = 'Bash'): string[] {
  return rules.flatMap((rule) => {
    const [, name, pattern = '*'] = /^(\w+)(?:\((.+)\))?$/s.exec(rule) ?? [];
    return name === tool ? pattern : [];
  });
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
