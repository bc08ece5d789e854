import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lint } from '../../../src/features/org/operations/lint';
import { withDashes } from '../../../src/features/org/yaml-text';
import { perform, user } from '../../../src/core/operation';
import {
  addProject,
  init,
  newDesk,
  overrideDesk,
} from '../../../src/features/org/operations/define';
import { orgChart, type Seat } from '../../../src/features/org/chart';
import { definitionText } from '../../../src/features/org/draft';
import { toolMatrix } from '../../../src/features/org/matrix';
import { readDefinition } from '../../../src/core/team/definition';
import { findDesk } from '../../../src/core/team/names';
import { loadTeam } from '../../../src/core/team/team';
import { agent, scratchFolder, type Files } from '../../support/folder';

function workspace(files: Files = {}) {
  const root = scratchFolder(files);
  return {
    ...root,
    call: { folder: root.path, caller: user },
    desk: (name: string, asker?: string) => findDesk(loadTeam(root.path), name, asker),
    read: (file: string) => readFileSync(path.join(root.path, file), 'utf8'),
  };
}

describe('templates', () => {
  const all = (['flat', 'org'] as const).flatMap((template) =>
    ['en', 'ko', 'ja'].map((language) => ({ template, language })),
  );
  test.each(all)('$template in $language passes every check', async (input) => {
    using here = workspace();
    const { created } = await perform(init, input, here.call);
    expect(loadTeam(here.path).desks).toHaveLength(created.length);
    expect(await perform(lint, {}, here.call)).toEqual([]);
  });

  test.each(all)(
    'in $template in $language, platform alone may leave its folder',
    async (input) => {
      using here = workspace();
      await perform(init, input, here.call);
      const prohibitionsOf = (name: string) => here.desk(name)!.body.split('\n## ')[0];
      expect(prohibitionsOf('content')).toContain('output/content/');
      expect(prohibitionsOf('platform')).not.toContain('output/');
      expect(here.desk('platform')!.body).toContain('output/platform/');
    },
  );

  test('the default is flat, and what exists is kept, whatever its file is called', async () => {
    const mine = '---\nname: growth\ndescription: Mine\n---\n';
    using here = workspace({ ...agent('chief'), '.claude/agents/mine.md': mine });
    const before = here.read('.claude/agents/chief.md');
    const { created, kept } = await perform(init, {}, here.call);
    expect(created.map((file) => path.parse(file).name)).toEqual([
      'sourcing',
      'content',
      'platform',
      'gate',
    ]);
    expect(kept).toEqual(['.claude/agents/chief.md', '.claude/agents/mine.md']);
    expect(here.read('.claude/agents/chief.md')).toBe(before);
  });

  test("the org's chief has no tool to work with, and its leads have members", async () => {
    using here = workspace();
    await perform(init, { template: 'org' }, here.call);
    expect(here.desk('chief')?.tools).toEqual(['SendMessage']);
    const drawn = ({ desk, reports }: Seat): string =>
      desk.name + (reports.length > 0 ? `(${reports.map(drawn).join(' ')})` : '');
    const { top, shared } = orgChart(loadTeam(here.path));
    expect([...top, ...shared].map(drawn)).toEqual([
      'chief(gate marketing-lead(content growth) product-lead(platform sourcing))',
      'finance',
      'legal',
    ]);
  });
});

describe('New Desk', () => {
  test('writes the least tools, a description that routes, and prohibitions first', async () => {
    using here = workspace();
    await perform(init, {}, here.call);
    const topics = ['refunds', 'complaints'];
    await perform(
      newDesk,
      { name: 'support-desk', topics, abilities: ['read', 'write'] },
      here.call,
    );
    expect(here.desk('support-desk')).toMatchObject({
      description:
        'The support-desk desk, also called support desk, support. Send work about refunds, complaints to this desk.',
      tools: ['Read', 'Grep', 'Glob', 'Write', 'Edit'],
      desk: { reportsTo: 'chief', writes: ['output/support-desk/**'] },
      body: expect.stringMatching(/^## Prohibitions/),
    });
    expect(await perform(lint, {}, here.call)).toEqual([]);
  });

  test('names an overlap before it writes', async () => {
    using here = workspace(agent('all', 'desk: {writes: [output/**]}'));
    await perform(init, {}, here.call);
    const buyer = { name: 'buyer', topics: ['supplier', 'quotes'], abilities: ['write' as const] };
    await expect(perform(newDesk, buyer, here.call)).rejects.toThrow(
      '"sourcing" already takes: supplier, quotes. "all" already writes in output/buyer.',
    );
    expect(here.desk('buyer')).toBeUndefined();
    await perform(newDesk, { ...buyer, despiteOverlap: true }, here.call);
    expect(here.desk('buyer')).toBeDefined();
  });

  test.each(['', '../x', 'a:b', '-x', 'Sales', 'a\nb'])('refuses the name %j', async (name) => {
    using here = workspace(agent('sales'));
    await expect(perform(newDesk, { name, topics: ['x'] }, here.call)).rejects.toThrow(
      /name|already/,
    );
    expect(loadTeam(here.path).files).toHaveLength(1);
  });

  test('no name or topic can change the tools, or be misread', () => {
    const piece = fc.constantFrom(
      'a',
      '영업',
      '---',
      '-',
      ' #',
      '"',
      '\ntools: Bash\n',
      'true',
      '1',
      ' ',
      '[',
      '*',
    );
    const text = fc.array(piece, { minLength: 1, maxLength: 5 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, text, (name, topic) => {
        fc.pre(!/^-|:/.test(name));
        const source = definitionText({ name, topics: [topic], abilities: ['write'] }, 'en');
        expect(readDefinition(source)).toMatchObject({
          definition: {
            name,
            description: expect.stringContaining(withDashes(topic)),
            tools: ['Write', 'Edit'],
          },
        });
      }),
    );
  });
});

describe('Override Here', () => {
  test("makes project/name, which that project's desks reach and no others", async () => {
    using here = workspace({ 'app/.git/HEAD': '' });
    await perform(init, { template: 'org' }, here.call);
    await perform(addProject, { folder: 'app' }, here.call);
    await perform(newDesk, { name: 'ios', topics: ['iPhone'], project: 'app' }, here.call);

    expect(await perform(overrideDesk, { desk: 'legal', project: 'app' }, here.call)).toEqual({
      name: 'app/legal',
      file: 'app/.claude/agents/legal.md',
    });
    expect(here.desk('legal', 'ios')?.name).toBe('app/legal');
    expect(here.desk('legal', 'product-lead')?.name).toBe('legal');
    expect(await perform(lint, {}, here.call)).toEqual([]);
    for (const desk of ['legal', 'gate', 'chief']) {
      await expect(perform(overrideDesk, { desk, project: 'app' }, here.call)).rejects.toThrow(
        'cannot be overridden',
      );
    }
  });

  test('keeps its @ files, but for the handoff', async () => {
    using here = workspace({
      '.claude/agents/legal.md':
        '---\nname: legal\ndescription: Contracts\n---\n@docs/rules.md\n@legal/HANDOFF.md\n',
      '.claude/desks.json': '{"projects": ["app"]}',
      'docs/rules.md': '',
      'legal/HANDOFF.md': '',
      'app/a': '',
    });
    const { file } = await perform(overrideDesk, { desk: 'legal', project: 'app' }, here.call);
    expect(here.read(file)).toContain('\n@../docs/rules.md\n@legal/HANDOFF.md\n');
  });

  test('copies an inherited desk into the folder', async () => {
    using here = workspace({ ...agent('legal'), 'app/a': '' });
    const folder = path.join(here.path, 'app');
    await perform(overrideDesk, { desk: 'legal' }, { folder, caller: user });
    expect(loadTeam(folder).desks).toMatchObject([{ name: 'legal', origin: 'folder' }]);
  });
});

test('Add Project keeps the comments of desks.json, and lists a folder once', async () => {
  using here = workspace({
    '.claude/desks.json': '// ours\n{ "projects": ["a"] }',
    'a/x': '',
    'b/x': '',
  });
  for (const folder of ['b', './b/']) await perform(addProject, { folder }, here.call);
  expect(here.read('.claude/desks.json').replace(/\s/g, '')).toBe('//ours{"projects":["a","b"]}');
});

test('the chart holds every desk once, however they report to each other', () => {
  const leads = fc.array(fc.option(fc.nat(7)), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(leads, fc.nat(7), (reportsTo, chief) => {
      const desks = reportsTo.map((lead, n) => ({
        name: `d${n}`,
        desk: {
          role: n === chief ? 'chief' : n % 3 ? 'member' : 'shared',
          reportsTo: lead === null ? undefined : `d${lead}`,
        },
      }));
      const { top, shared } = orgChart({ desks } as ReturnType<typeof loadTeam>);
      const names = (seat: Seat): string[] => [seat.desk.name, ...seat.reports.flatMap(names)];
      expect([...top, ...shared].flatMap(names).sort()).toEqual(desks.map(({ name }) => name));
    }),
    { numRuns: 500 },
  );
});

test('the matrix shows what Claude Code would give each desk', () => {
  using here = workspace({
    ...agent('a', 'tools: Bash(git:*), Task, Nonsense, mcp__crm__find'),
    ...agent('b', 'disallowedTools: Bash'),
  });
  const { tools, rows } = toolMatrix(loadTeam(here.path).desks);
  const [a, b] = rows.map(({ has }) => tools.filter((_, column) => has[column]));
  expect(a).toEqual(['Bash', 'Agent', 'mcp__crm']);
  expect(b).toEqual(tools.slice(1));
  expect(rows.map(({ hasEverything }) => hasEverything)).toEqual([false, true]);
});
