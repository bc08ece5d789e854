import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inspectTeam, lint } from '../../../src/features/org/operations/lint';
import { perform, user } from '../../../src/core/operation';
import { rules, type Rule } from '../../../src/features/org/checks/finding';
import { offersAt } from '../../../src/features/org/checks/offers';
import { silencingForTeam, silencingInFile } from '../../../src/features/org/checks/silence';
import { readDefinition } from '../../../src/core/team/definition';
import { scratchFolder, writeFiles, type Files } from '../../support/folder';

/** A definition that passes every check, but for what `fields` changes. */
function desk(
  name: string,
  fields: Record<string, string | undefined> = {},
  body = 'Work.',
): Files {
  const lines = Object.entries({
    name,
    description: `About ${name}ology`,
    tools: 'Read',
    ...fields,
  })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${value}\n`);
  return { [`.claude/agents/${name}.md`]: `---\n${lines.join('')}---\n${body}\n` };
}
const raw = (text: string): Files => ({ '.claude/agents/x.md': text });
const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const settings = (value: object): Files => ({
  '.claude/settings.json': JSON.stringify(value, null, 2),
});
const atEnd = (hook: object) =>
  settings({ hooks: { SessionEnd: [{ hooks: [{ type: 'command', ...hook }] }] } });
const line = (...names: string[]): Files =>
  Object.assign(
    {},
    ...names.map((name, at) =>
      desk(name, { tools: 'Agent', desk: at > 0 ? `{reportsTo: ${names[at - 1]}}` : undefined }),
    ),
  );
const inherited = { ...under('..', desk('gate')), ...desk('app') };

interface Example {
  rule: Rule;
  when: string;
  files: Files;
  /** The text that each finding marks. */
  marks: string[];
  says?: RegExp;
  /** The same, mended. Without it, the quick fixes must mend it. */
  passing?: Files;
}

// prettier-ignore
const examples: Example[] = [
  { rule: 'not-loaded', when: 'an unindented example follows the description', marks: ['description: Bills. Examples:'],
    files: raw('---\nname: x\ndescription: Bills. Examples:\n\n<example>\nuser: "b"\n</example>\ntools: Read\n---\n') },
  { rule: 'not-loaded', when: 'a blank line comes first', marks: [''], files: raw('\n---\nname: x\ndescription: Bills\ntools: Read\n---\n') },
  { rule: 'not-loaded', when: 'the name has a colon', marks: ['name: a:b'], files: desk('x', { name: 'a:b' }) },
  { rule: 'not-loaded', when: 'there is no name', marks: ['---'], files: desk('x', { name: undefined }) },
  { rule: 'misread', when: 'the description has ---', marks: ['---'], says: /never reads: tools.*every tool/, files: desk('x', { description: 'Bills --- tax' }) },
  { rule: 'misread', when: 'the description has " #"', marks: ['#12 now'], files: desk('x', { description: 'Bills for issue #12 now' }) },
  { rule: 'misread', when: 'the description starts with !', marks: ['!urgent bills'], files: desk('x', { description: '!urgent bills' }) },
  { rule: 'misread', when: 'tools are under allowed-tools', marks: ['allowed-tools'], files: desk('x', { tools: undefined, 'allowed-tools': 'Read' }) },
  { rule: 'misread', when: 'a key under desk is misspelt', marks: ['write'], files: desk('x', { desk: '\n  write: [out/**]' }) },
  { rule: 'misread', when: 'a key is indented by a full-width space', marks: ['\u3000writes'], files: desk('x', { desk: '\n\u3000writes: [out/**]' }), passing: desk('x', { desk: '\n  writes: [out/**]' }) },
  { rule: 'misread', when: 'writes is not under desk', marks: ['writes'], files: desk('x', { writes: '[out/**]' }), passing: desk('x', { author: 'me' }) },
  { rule: 'not-loaded', when: 'a colon is full-width', marks: ['tools：Read'], says: /full-width/, files: raw('---\nname: x\ndescription: Bills\ntools：Read\n---\n'), passing: desk('x') },
  { rule: 'misread', when: 'part of Bash is disallowed', marks: ['Bash(rm:*)'], files: desk('x', { disallowedTools: 'Bash(rm:*)' }), passing: desk('x', { disallowedTools: 'Bash' }) },
  { rule: 'misread', when: 'the body has a merge conflict', marks: ['<<<<<<< HEAD'], files: desk('x', {}, '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other'),
    passing: desk('x', {}, '```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n```') },
  { rule: 'duplicate-name', when: 'a backup has the same name', marks: ['sales', 'sales'], files: { ...desk('sales'), ...desk('sales_old', { name: 'sales' }) },
    passing: { ...desk('sales'), ...desk('old') } },
  { rule: 'shadowed', when: 'a nearer folder has the name', marks: ['gate'], files: { ...inherited, ...desk('gate') }, passing: inherited },
  { rule: 'not-inherited', when: 'the folder is a git repository', marks: ['gate'], says: /"projects"/, files: { ...inherited, '.git/HEAD': '' } },
  { rule: 'tools-omitted', when: 'there is no tools line', marks: ['x'], files: desk('x', { tools: undefined }) },
  { rule: 'unknown-tool', when: 'a tool is misspelt', marks: ['Grepp', 'websearch'], files: desk('x', { tools: 'Read, Grepp, websearch, Task, mcp__crm__find' }) },
  { rule: 'unknown-tool', when: 'the comma is a Japanese one', marks: ['Read、Write'], says: /"Read, Write"/, files: desk('x', { tools: 'Read、Write' }) },
  { rule: 'unknown-tool', when: 'no tool is left', marks: ['[codebase, githubRepo]'], says: /refuses to start/, files: desk('x', { tools: '[codebase, githubRepo]' }),
    passing: desk('x', { tools: '"*"' }) },
  { rule: 'bypass-permissions', when: 'a definition bypasses', marks: ['bypassPermissions'], files: desk('x', { permissionMode: 'bypassPermissions' }) },
  { rule: 'bypass-permissions', when: 'the settings bypass', marks: ['"bypassPermissions"'], files: settings({ permissions: { defaultMode: 'bypassPermissions' } }),
    passing: settings({ permissions: { defaultMode: 'plan' } }) },
  { rule: 'cannot-reply', when: 'it is told to use SendMessage', marks: ['SendMessage'], files: desk('x', { tools: '\n  - Read' }, 'Answer with SendMessage.') },
  { rule: 'cannot-reply', when: 'it is told to message a desk', marks: ['send a message to legal.'], files: { ...desk('legal'), ...desk('x', {}, 'Then send a message to legal.') },
    passing: desk('x', {}, 'Then send a message to customers.\nNever use SendMessage.') },
  { rule: 'cannot-reply', when: 'it is told so in Korean', marks: ['영업팀에 메시지를 보'], files: desk('x', { tools: '[]' }, '영업팀에 메시지를 보낸다.') },
  { rule: 'cannot-reply', when: 'it is told so in Japanese', marks: ['営業チームにメッセージを'], files: desk('x', { tools: '"Read"' }, '営業チームにメッセージを送る。') },
  { rule: 'routing-overlap', when: 'two desks take refunds', marks: ['Handles refunds and billing questions', 'Answers billing questions and refund requests'], says: /refunds, billing, questions/,
    files: { ...desk('care', { description: 'Handles refunds and billing questions' }), ...desk('money', { description: 'Answers billing questions and refund requests' }) },
    passing: { ...desk('care', { description: 'Handles refunds. Not for billing questions.' }), ...desk('money', { description: 'Answers billing questions' }) } },
  { rule: 'vague-description', when: 'it could be any desk', marks: ['A helpful assistant for various tasks', '여러 가지 업무를 돕는 에이전트입니다', '様々なタスクを手伝うエージェント'],
    files: { ...desk('a', { description: 'A helpful assistant for various tasks' }), ...desk('b', { description: '여러 가지 업무를 돕는 에이전트입니다' }), ...desk('c', { description: '様々なタスクを手伝うエージェント' }) },
    passing: { ...desk('a', { description: 'Invoices' }), ...desk('b', { description: '세금 업무' }), ...desk('c', { description: '広告の担当' }) } },
  { rule: 'write-overlap', when: 'one path holds another', marks: ['out/**', 'Out/b/*.md'], files: { ...desk('a', { desk: '{writes: [out/**]}' }), ...desk('b', { desk: '{writes: [Out/b/*.md]}' }) },
    passing: { ...desk('a', { desk: '{writes: [out/*.csv, out/a]}' }), ...desk('b', { desk: '{writes: [out/*.md, out/ab]}' }) } },
  { rule: 'write-overlap', when: 'two desks have one handoff', marks: ['STATE.md', 'STATE.md'], files: { ...desk('a', { desk: '{handoff: STATE.md}' }), ...desk('b', {}, '@STATE.md'), 'STATE.md': '' },
    passing: { ...desk('a', { desk: '{handoff: a/STATE.md}' }), ...desk('b') } },
  { rule: 'write-overlap', when: "a path holds another's default handoff", marks: ['desks/**', 'b'], files: { ...desk('a', { desk: '{writes: desks/**}' }), ...desk('b') },
    passing: { ...desk('a', { desk: '{writes: desks/a/**}' }), ...desk('b') } },
  { rule: 'missing-import', when: 'an @ line leads nowhere', marks: ['@docs/lessons.md', '@gone.md'], files: { ...desk('x', {}, '@docs/lessons.md'), 'CLAUDE.md': 'See @gone.md' },
    passing: { ...desk('x', {}, '@docs/lessons.md\nMail a@b.com'), 'docs/lessons.md': '' } },
  { rule: 'handoff-oversize', when: 'it is over budget', marks: ['a/HANDOFF.md'], files: { ...desk('x', {}, '@a/HANDOFF.md'), 'a/HANDOFF.md': '가'.repeat(10_001) },
    passing: { ...desk('x', {}, '@a/HANDOFF.md'), 'a/HANDOFF.md': '가'.repeat(10_000) } },
  { rule: 'handoff-stale', when: 'it is 40 days old', marks: ['old/HANDOFF.md'], says: /40 days/, files: { ...desk('x', {}, '@old/HANDOFF.md'), 'old/HANDOFF.md': '' },
    passing: { ...desk('x', {}, '@new/HANDOFF.md'), 'new/HANDOFF.md': '' } },
  { rule: 'claude-md-long', when: 'it has 201 lines', marks: ['last'], files: { 'CLAUDE.md': `${'rule\n'.repeat(200)}last\n` }, passing: { 'CLAUDE.md': 'rule\n'.repeat(200) } },
  { rule: 'org', when: 'reportsTo is unknown', marks: ['cheif1'], files: { ...line('cheif'), ...desk('x', { desk: '\n  reportsTo: cheif1' }) } },
  { rule: 'org', when: 'desks report in a circle', marks: ['b', 'a'], says: /a → b → a/, files: { ...line('a', 'b'), ...desk('a', { tools: 'Agent', desk: '{reportsTo: b}' }) }, passing: line('a', 'b') },
  { rule: 'org', when: 'a lead cannot delegate', marks: ['Read'], files: { ...line('a', 'b'), ...desk('a') } },
  { rule: 'org', when: 'a lead may not call its member', marks: ['Agent(c)'], files: { ...line('a', 'b'), ...desk('a', { tools: 'Agent(c)' }) },
    passing: { ...line('a', 'b'), ...desk('a', { tools: 'Agent(c, b)' }) } },
  { rule: 'org', when: 'the nesting limit is too low', marks: ['"1"'], files: { ...line('a', 'b', 'c'), ...settings({ env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: '1' } }) } },
  { rule: 'org', when: 'the org is deeper than the default limit', marks: ['d'], files: line('a', 'b', 'c', 'd', 'e'), passing: line('a', 'b', 'c', 'd') },
  { rule: 'secret', when: 'a listed file does not exist', marks: ['keys/shop.json'], files: desk('x', { desk: '{secrets: [keys/shop.json]}' }), passing: desk('x', { desk: '{secrets: [SHOP_TOKEN]}' }) },
  { rule: 'config', when: 'a desk is named user', marks: ['user'], files: desk('user'), passing: desk('research') },
  { rule: 'vague-description', when: 'it offers anything', marks: ['무엇이든 도와드립니다.'], files: desk('x', { description: '무엇이든 도와드립니다.' }), passing: desk('x') },
  { rule: 'org', when: 'there are two chiefs', marks: ['chief', 'chief'], files: { ...desk('a', { desk: '{role: chief}' }), ...desk('b', { desk: '{role: chief}' }) },
    passing: { ...desk('a', { desk: '{role: chief}' }), ...desk('b') } },
  { rule: 'session-end-hook', when: 'a hook pushes', marks: ['"git add -A && git -C . push"'], files: atEnd({ command: 'git add -A && git -C . push' }) },
  { rule: 'session-end-hook', when: "a hook's script pushes", marks: ['"sh sync.sh"'], files: { ...atEnd({ command: 'sh sync.sh' }), 'sync.sh': 'git push\n' },
    passing: { ...atEnd({ command: 'sh sync.sh' }), 'sync.sh': 'echo "git push"\n' } },
  { rule: 'config', when: 'desks.json is broken', marks: ['{ "projects": ['], files: { '.claude/desks.json': '{ "projects": [' }, passing: { '.claude/desks.json': '// none\n{}' } },
  { rule: 'config', when: 'a project has no folder', marks: ['["app"]'], files: { '.claude/desks.json': '{ "projects": ["app"] }' },
    passing: { '.claude/desks.json': '{ "projects": ["app"] }', 'app/a': '' } },
  { rule: 'config', when: 'the cap stands outside its section', marks: ['{ "teamDailyUsd": 5 }'], says: /belongs inside "budget"/, files: { '.claude/desks.json': '{ "teamDailyUsd": 5 }' },
    passing: { '.claude/desks.json': '{ "budget": { "teamDailyUsd": 5 } }' } },
  { rule: 'config', when: 'the gate is misspelt', marks: ['{ "Gates": {} }'], says: /write "gate"/, files: { '.claude/desks.json': '{ "Gates": {} }' }, passing: { '.claude/desks.json': '{ "gate": {} }' } },
  { rule: 'config', when: 'the desk key is wrong', marks: ['{role: boss}'], files: desk('x', { desk: '{role: boss}' }), passing: desk('x', { desk: '{role: Member}' }) },
];

/** A team one level down, so that an example can put files above it. */
function teamOf(files: Files) {
  const root = scratchFolder({ ...under('team', files), 'team/.keep': '' });
  const folder = path.join(root.path, 'team');
  const then = new Date(Date.now() - 40.5 * 86_400_000);
  if ('old/HANDOFF.md' in files) utimesSync(path.join(folder, 'old/HANDOFF.md'), then, then);
  return { ...root, folder, check: async () => (await inspectTeam(folder)).findings };
}

const asSavedOnWindows = (files: Files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [
      name,
      /(agents.*|CLAUDE)\.md$|\.json$/.test(name)
        ? `\uFEFF${String(text).replaceAll('\n', '\r\n')}`
        : text,
    ]),
  );

test('every rule has an example, and a line in the manual', () => {
  const manual = readFileSync('docs/reference/team.md', 'utf8');
  for (const rule of Object.keys(rules)) {
    expect(examples.map((example) => example.rule)).toContain(rule);
    expect(manual).toContain(`| \`${rule}\``);
  }
});

describe.each(examples)('$rule: $when', ({ rule, files, marks, says = /./, passing }) => {
  test.each([
    ['as typed', files],
    ['with CRLF and a BOM', asSavedOnWindows(files)],
  ])('is found at its exact range, and passes once mended, %s', async (_form, saved) => {
    using team = teamOf(saved);
    const findings = await team.check();
    expect(findings.map((found) => [found.rule, found.source.text.slice(...found.span)])).toEqual(
      marks.map((mark) => [rule, mark]),
    );
    expect(findings[0]?.message).toMatch(says);

    using mended = teamOf(passing ?? saved);
    for (let left = passing ? 0 : marks.length; left > 0; left--) {
      const fix = (await mended.check())[0]!.fix!()!;
      writeFiles(mended.folder, { [path.relative(mended.folder, fix.file)]: fix.text });
    }
    expect(await mended.check()).toEqual([]);
  });

  test('can be silenced', async () => {
    using team = teamOf(files);
    for (let left = marks.length; left > 0; left--) {
      const [found] = await team.check();
      const fix = found && silencingInFile(found);
      if (fix) writeFiles(team.folder, { [path.relative(team.folder, fix.file)]: fix.text });
    }
    expect((await team.check()).filter(({ source }) => source.file.endsWith('.md'))).toEqual([]);
  });
});

test('a rule can be turned off for the team, and comments in desks.json stay', async () => {
  using team = teamOf({
    ...desk('x', { tools: undefined, description: 'Helps' }),
    '.claude/desks.json': '// ours\n{}',
  });
  for (const rule of ['tools-omitted', 'vague-description'] as const) {
    const { text } = silencingForTeam(rule, (await inspectTeam(team.folder)).config);
    expect(text).toContain('// ours');
    writeFiles(team.folder, { '.claude/desks.json': text });
  }
  expect(await team.check()).toEqual([]);
});

test('ten desks with no tools line are one note, which moves on when its file is mended', async () => {
  const names = Array.from('abcdefghij');
  using team = teamOf(Object.assign({}, ...names.map((name) => desk(name, { tools: undefined }))));
  const findings = await team.check();
  expect(findings).toMatchObject([
    { severity: 'info', message: expect.stringMatching(/9 more: b.md, .*j.md$/) },
  ]);
  writeFiles(team.folder, { '.claude/agents/a.md': findings[0]!.fix!()!.text });
  expect(await team.check()).toMatchObject([{ message: expect.stringMatching(/8 more: c.md/) }]);
});

test.each([
  ['Read, Edit, MultiEdit', 'Read, Edit'],
  ['MultiEdit, Edit # ours', 'Edit # ours'],
  ['Edit MultiEdit Read', 'Edit Read'],
  ['"Edit, MultiEdit"', '"Edit"'],
  ['["MultiEdit", "Edit"]', '["Edit"]'],
  ['[Edit, MultiEdit]', '[Edit]'],
  ['\n  - MultiEdit\n  - Edit', '\n  - Edit'],
  ['\n  - Edit\n  - "MultiEdit" # old', '\n  - Edit'],
  ['Edit, Read、Edit', 'Edit, Read'],
])('the fix for tools: %j lists no tool twice', async (tools, mended) => {
  using team = teamOf(desk('x', { tools }));
  const [found] = await team.check();
  expect([found!.fix!()!.text]).toEqual(Object.values(desk('x', { tools: mended })));
});

test('the fix for "---" in a description leaves words that a person can read', async () => {
  using team = teamOf(desk('x', { description: 'Bills --- tax' }));
  const [found] = await team.check();
  expect([found!.fix!()!.text]).toEqual(Object.values(desk('x', { description: 'Bills — tax' })));
});

test('the first quick fix belongs to the finding under the cursor', async () => {
  using team = teamOf(
    desk('x', { description: 'Helps #12', tools: 'Read, Grepp, Grep2, Zzzzz, Globb' }),
  );
  const findings = await team.check();
  const { text } = findings[0]!.source;
  const firstAt = (word: string, end = text.indexOf(word) + 1) =>
    offersAt(findings, [text.indexOf(word) + 1, end])[0]!;
  for (const word of ['#12', 'Grepp', 'Grep2', 'Zzzzz', 'Globb']) {
    expect(text.slice(...firstAt(word).finding.span)).toBe(word);
  }
  expect(firstAt('Grepp', text.length).fix.text).toContain('Read, Grep, Grep2');
});

test('unsaved typing is checked in place of the file', async () => {
  using team = teamOf(desk('x'));
  const typed = Object.entries(desk('x', { tools: 'Reed' })).map(
    ([name, text]) => [path.join(team.folder, name), String(text)] as const,
  );
  const { findings } = await inspectTeam(team.folder, new Map(typed));
  expect(findings.map(({ rule }) => rule)).toEqual(['unknown-tool']);
});

test('lint gives paths from the folder, and lines and columns from 1', async () => {
  using team = teamOf(desk('x', { tools: 'Read, Grepp' }));
  expect(await perform(lint, {}, { folder: team.folder, caller: user })).toMatchObject([
    {
      rule: 'unknown-tool',
      severity: 'warning',
      file: '.claude/agents/x.md',
      line: 4,
      column: 14,
      endColumn: 19,
    },
  ]);
});

test.each([
  ['_notes.md', 'Ideas for later\n\n---\n\nName: ask Kim', 'info'],
  ['README.md', '# Our desks\n```\n---\nname: sample\n---\n```\n', 'info'],
  ['index.md', '---\ntitle: Our desks\n---\n', 'info'],
  ['x.md', '# Sales\n---\nname: sales\ndescription: Bills\n---\n', 'error'],
  ['x.md', '```markdown\n---\nname: sales\n---\n```\n', 'error'],
  ['x.md', '---\nName: sales\n---\n', 'error'],
])('%s with %j is a page of notes, or an error: %s', async (name, text, severity) => {
  using team = teamOf({ [`.claude/agents/${name}`]: text });
  expect(await team.check()).toMatchObject([{ rule: 'not-loaded', severity }]);
});

test('an override is not taken for a rival of the desk that it overrides', async () => {
  const legal = desk('legal', {
    description: 'Contracts and privacy',
    desk: '{writes: [out/**], handoff: out/HANDOFF.md}',
  });
  const files = { ...legal, ...under('app', legal), 'out/HANDOFF.md': '' };
  using team = teamOf({ ...files, '.claude/desks.json': '{"projects": ["app"]}' });
  expect(await team.check()).toEqual([]);
});

test('every quick fix for the odd files leaves a file that loads', async () => {
  const cases = 'test/fixtures/agent-cases';
  let fixes = 0;
  for (const name of readdirSync(cases).filter((file) => file.endsWith('.md'))) {
    using team = teamOf({ '.claude/agents/x.md': readFileSync(path.join(cases, name)) });
    for (const fix of (await team.check()).flatMap((found) => found.fix?.() ?? [])) {
      expect(readDefinition(fix.text), `${name}: ${fix.title}`).toHaveProperty('definition');
      fixes++;
    }
  }
  expect(fixes).toBeGreaterThan(40);
});

test('whatever is typed as a description, it is read whole or a quick fix makes it so', async () => {
  const piece = fc.constantFrom(
    'tax',
    '세금',
    ' ',
    ' #',
    '#',
    ': ',
    ' --- ',
    '"',
    "'",
    '!',
    '&',
    '*',
    '[',
    '{',
    '%',
    '@',
  );
  using team = teamOf(desk('x'));
  const file = path.join(team.folder, '.claude/agents/x.md');
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 5 }), async (pieces) => {
      const description = `bills ${pieces.join('')} due`;
      const typed = String(Object.values(desk('x', { description }))[0]);
      const [found] = (await inspectTeam(team.folder, new Map([[file, typed]]))).findings.filter(
        ({ rule }) => rule === 'misread' || rule === 'not-loaded',
      );
      expect(readDefinition(found?.fix?.()?.text ?? typed)).toMatchObject({
        definition: { description: description.replaceAll('---', '—'), tools: ['Read'] },
      });
    }),
    { numRuns: 300 },
  );
});
