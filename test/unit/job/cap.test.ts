import { symlinkSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultTools } from '../../../src/features/job/job';
import { isWithinCap, narrowed, whyRuleIsRefused } from '../../../src/agents/claude/tool-rules';
import { scratchFolder } from '../../support/folder';

const allows = (rules: string[], tool: string, input = {}, cwd = path.resolve('/shop')) =>
  isWithinCap(rules, { tool, input, cwd });

test('a job may use the tools that it lists, and no others', () => {
  const rules = ['Read', 'Task', 'mcp__notion', 'mcp__mail__search', 'mcp__crm__*'];
  const within = ['Read', 'Agent', 'mcp__notion__read', 'mcp__mail__search', 'mcp__crm__find'];
  const beyond = [
    'Bash',
    'Monitor',
    'mcp__notion2__read',
    'mcp__mail__send',
    'mcp__mail__search__all',
    'mcp__desks__ask',
  ];
  expect([...within, ...beyond].filter((tool) => allows(rules, tool))).toEqual(within);
});

test('a job gets no tool that the definition lacks, and none that only the definition has', () => {
  const cap = { tools: ['Read', 'Bash', 'Agent(legal)'], disallowedTools: [] };
  expect(narrowed(cap, ['Read', 'Write', 'Task']).tools).toEqual(['Read', 'Agent(legal)']);
});

test('parentheses in a path are part of its name', () => {
  const rules = ['Read(주문 (신규)/**)', 'Grep(주문 (신규)/**)'];
  expect(allows(rules, 'Read', { file_path: '주문 (신규)/a.csv' })).toBe(true);
  expect(allows(rules, 'Grep', { path: '주문 (신규)' })).toBe(true);
  expect(allows(rules, 'Read', { file_path: '주문 신규/a.csv' })).toBe(false);
});

const commandRules = [
  'Bash(git log:*)',
  'Bash(head *)',
  'Bash(npm test)',
  'Bash(python3 * --dry-run)',
];

test.each([
  'git log',
  'git log --format="%h %s" -- \'docs/*.md\' src/*.ts',
  'git log -5 2>&1 | head -3',
  'npm test 2>/dev/null && git log',
  'python3 sync.py --dry-run',
])('a job held to some commands can run %s', (command) => {
  expect(allows(commandRules, 'Bash', { command })).toBe(true);
});

test.each([
  'git logs',
  'git commit',
  'npm test --update',
  'python3 sync.py',
  'git log; touch x',
  'git log\ntouch x',
  'git log & touch x',
  'git log | sh',
  'git log > notes.md',
  'git log >& notes.md',
  'git log $(touch x)',
  'git log "`touch x`"',
  'head <(touch x)',
  'GIT_PAGER=vi git log',
  '"git log"',
  'git log "unclosed',
  '',
])('a job held to some commands cannot run %j', (command) => {
  expect(allows(commandRules, 'Bash', { command })).toBe(false);
});

test('no command gets through by following an allowed one', () => {
  const joint = fc.constantFrom(';', '&&', '||', '|', '&', '\n', '|&');
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z -]*$/), joint, (args, joint) => {
      expect(allows(commandRules, 'Bash', { command: `git log ${args} ${joint} touch x` })).toBe(
        false,
      );
    }),
  );
});

test('a job held to some paths stays in them, also through ".." and links', () => {
  using folder = scratchFolder({ '보고서/old.md': '', 'prices/list.md': '' });
  symlinkSync(path.join(folder.path, 'prices'), path.join(folder.path, '보고서/link'), 'junction');
  const writes = (file_path: string) =>
    allows(['Write(./보고서/**/*.md)', 'Write(log.txt)'], 'Write', { file_path }, folder.path);
  const within = ['보고서/new.md', path.join(folder.path, '보고서/2026/a.md'), 'log.txt'];
  const beyond = [
    '보고서/a.sh',
    '보고서/../a.md',
    '보고서/link/list.md',
    '../log.txt',
    '~/log.txt',
  ];
  expect([...within, ...beyond].filter(writes)).toEqual(within);
});

test('by default a job reads and searches inside its folder only', () => {
  using folder = scratchFolder();
  const within: [string, object][] = [
    ['Read', { file_path: 'a/.b.md' }],
    ['Grep', { pattern: '../x' }],
    ['Glob', { pattern: '**/*.{md,csv}', path: 'a' }],
  ];
  const beyond: [string, object][] = [
    ['Read', { file_path: '~/a' }],
    ['Grep', { path: '..' }],
    ['Glob', { pattern: '../*' }],
    ['Glob', { pattern: '/*' }],
  ];
  expect(
    [...within, ...beyond].filter(([tool, input]) =>
      allows(defaultTools, tool, input, folder.path),
    ),
  ).toEqual(within);
});

test('a job can be held to some sites and some subagents', () => {
  const fetches = (url: string) => allows(['WebFetch(domain:*.example.com)'], 'WebFetch', { url });
  expect(
    ['https://a.example.com/x', 'https://example.com.test/a.example.com', '?'].map(fetches),
  ).toEqual([true, false, false]);
  const starts = (subagent_type: string) =>
    allows(['Agent(legal, finance)'], 'Agent', { subagent_type });
  expect(['finance', 'growth'].map(starts)).toEqual([true, false]);
});

test.each(['*', 'read', 'Bash()', 'Bash(ls', 'WebSearch(tea)', 'WebFetch(example.com)', 'mcp__*'])(
  'the rule %s is refused rather than guessed at',
  (rule) => expect(whyRuleIsRefused(rule)).toContain(rule),
);
