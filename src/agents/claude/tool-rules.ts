import { homedir } from 'node:os';
import path from 'node:path';
import { t } from '@vscode/l10n';
import picomatch from 'picomatch';
import { withPlainParentheses } from '../../base/glob';
import { isInside, pathKey } from '../../base/paths';
import { plainCommands } from '../../base/shell/plain';
import type { Spec } from '../../core/agent/spec';
import { nearMatch } from '../../core/team/names';
import { fitsRule } from './bash-rules';
import { builtInTools, toolAliases, toolNamedBy, type ToolCap } from './tools';

/*
 * A job's tools are written as Claude Code's permission rules. There they only pre-approve, and
 * the user's other rules widen them. Here they are the most that may run.
 */

type Input = Record<string, unknown>;
type Matcher = (pattern: string, input: Input, cwd: string) => boolean;

const matchers = new Map<string, Matcher>([
  ['Bash', (pattern, { command }) => fitsRule(pattern, String(command))],
  ['Read', matchesPath],
  ['Edit', matchesPath],
  ['Write', matchesPath],
  ['NotebookEdit', matchesPath],
  ['Grep', (pattern, input, cwd) => matchesSearch(pattern, input.path, cwd)],
  [
    'Glob',
    (pattern, input, cwd) => staysBelow(input.pattern) && matchesSearch(pattern, input.path, cwd),
  ],
  ['WebFetch', matchesDomain],
  ['Agent', (names, input) => names.split(/\s*,\s*/).includes(String(input.subagent_type))],
]);

interface Rule {
  tool: string;
  pattern?: string;
}

function ruleOf(text: string): Rule {
  const [, name = text, pattern] = /^([^(]+)\((.*)\)$/s.exec(text) ?? [];
  return { tool: toolAliases.get(name) ?? name, pattern: pattern === '*' ? undefined : pattern };
}

export function whyRuleIsRefused(text: string): string | undefined {
  const { tool, pattern } = ruleOf(text);
  if (!/^(?:[A-Z]\w*|mcp__[\w.-]+?(?:__\*)?)$/.test(tool)) {
    return t('"{0}" is not a tool. Name each one, as in Read, Bash or mcp__notion.', text);
  }
  // A name that is like no other may be a tool of a newer Claude Code.
  const near = tool.length > 2 && nearMatch(tool, [...builtInTools]);
  if (near && near !== tool) return t('There is no tool "{0}". Did you mean "{1}"?', tool, near);
  const isUnderstood = tool === 'WebFetch' ? pattern?.startsWith('domain:') : matchers.has(tool);
  if (pattern === undefined || (pattern !== '' && isUnderstood)) return undefined;
  return t('Desks cannot hold a job to "{0}". List {1} whole, or leave it out.', text, tool);
}

/** A definition's cap, less the built-in tools that the rules do not name. Nobody is there to ask. */
export function narrowed({ tools, disallowedTools }: ToolCap, rules: readonly string[]): ToolCap {
  const named = new Set(rules.map(toolNamedBy));
  return {
    tools: (tools ?? rules).filter(
      (entry) => entry.startsWith('mcp__') || named.has(toolNamedBy(entry)),
    ),
    disallowedTools: [...disallowedTools, 'AskUserQuestion'],
  };
}

/** Whether the rules cover this call, made in the folder `cwd`. */
export function isWithinCap(
  rules: readonly string[],
  call: { tool: string; input: Input; cwd: string },
): boolean {
  const tool = toolNamedBy(call.tool);
  const patterns = rules
    .map(ruleOf)
    .filter((rule) => rule.tool === tool || isOfServer(tool, rule.tool))
    .map((rule) => rule.pattern);
  const covers = (input: Input): boolean =>
    patterns.some((pattern) => !pattern || matchers.get(tool)?.(pattern, input, call.cwd));
  if (tool !== 'Bash' || patterns.includes(undefined)) return covers(call.input);
  // Each command of a list or a pipe needs a rule of its own.
  const commands = plainCommands(String(call.input.command));
  return commands?.every((words) => covers({ command: words.join(' ') })) ?? false;
}

function isOfServer(tool: string, rule: string): boolean {
  const server = rule.replace(/__\*$/, '');
  return /^mcp__(?!.*__)/.test(server) && tool.startsWith(`${server}__`);
}

/** As in Claude Code, `//` starts at the root, `~/` at home, and all else in the folder. */
function matchesPath(pattern: string, input: Input, cwd: string): boolean {
  const named = input.file_path ?? input.notebook_path;
  if (typeof named !== 'string') return false;
  const [, anchor, rest = ''] = /^(\/\/|~\/|\.?\/)?(.*)$/s.exec(pattern.normalize()) ?? [];
  const { base, glob } = picomatch.scan(withPlainParentheses(rest), { unescape: true });
  const start = anchor === '//' ? path.parse(cwd).root : anchor === '~/' ? homedir() : cwd;
  const folder = pathKey(path.join(start, base));
  const file = pathKey(path.resolve(cwd, named.replace(/^~(?=\/)/, homedir())));
  if (!isInside(folder, file)) return false;
  const relative = path.relative(folder, file).replaceAll(path.sep, '/');
  return glob === '' || picomatch.isMatch(relative, glob, { dot: true });
}

/** A search covers a whole folder, so only a rule for a whole folder can allow it. */
function matchesSearch(pattern: string, start: unknown, cwd: string): boolean {
  const folder = pattern.replace(/(^|\/)\*\*$/, '$1');
  return (
    !picomatch.scan(withPlainParentheses(folder)).isGlob &&
    matchesPath(folder, { file_path: start ?? '.' }, cwd)
  );
}

function staysBelow(glob: unknown): boolean {
  return typeof glob === 'string' && !/(^|[{,])([\\/~]|[a-z]:)|\.\./i.test(glob);
}

function matchesDomain(pattern: string, { url }: Input): boolean {
  if (typeof url !== 'string' || !URL.canParse(url)) return false;
  const domain = pattern.slice('domain:'.length).toLowerCase();
  return fitsRule(domain, new URL(url).hostname);
}

/** Whether a process gets this tool of Desks. */
export function isOffered(tool: string, { definition, toolRules, cwd }: Spec): boolean {
  if (definition?.disallowedTools.includes(tool)) return false;
  return !toolRules || isWithinCap(toolRules, { tool, input: {}, cwd });
}
