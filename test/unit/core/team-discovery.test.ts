import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { chiefOf, findDesk, requireDesk } from '../../../src/core/team/names';
import { loadTeam, teamSources, type Team } from '../../../src/core/team/team';
import { agent, scratchFolder, type Files } from '../../support/folder';

const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const definition = (name: string) => `---\nname: ${name}\ndescription: d\n---\n`;
const names = (team: Team) => team.desks.map(({ name }) => name);
const projects = (...list: unknown[]) => ({
  '.claude/desks.json': JSON.stringify({ projects: list }),
});

afterEach(() => vi.unstubAllEnvs());

describe('finding definitions', () => {
  test("the nearest wins, then parents, then the user's own", () => {
    using root = scratchFolder({
      ...under('org/app', agent('a')),
      ...under('org', { ...agent('a'), ...agent('b') }),
      ...under('me', { ...agent('b'), ...agent('c') }),
    });
    vi.stubEnv('CLAUDE_CONFIG_DIR', path.join(root.path, 'me/.claude'));
    const team = loadTeam(path.join(root.path, 'org/app'));
    expect(team.desks.map(({ name, origin }) => `${name} ${origin}`)).toEqual([
      'a folder',
      'b parent',
      'c user',
    ]);
    expect(team.files.filter(({ status }) => status === 'shadowed')).toHaveLength(2);
  });

  test('the search stops at a git repository', () => {
    using root = scratchFolder({
      ...agent('gate'),
      ...under('app', { ...agent('a'), '.git': '' }),
    });
    expect(names(loadTeam(path.join(root.path, 'app')))).toEqual(['a']);
  });

  test('of two files with one name, the last in byte order is the desk', () => {
    using root = scratchFolder({
      ...agent('sales'),
      '.claude/agents/sales_old.md': definition('sales'),
    });
    expect(loadTeam(root.path).desks.map(({ file }) => path.basename(file))).toEqual([
      'sales_old.md',
    ]);
  });

  test('subfolders and links are followed, a loop of links once', () => {
    using root = scratchFolder({
      '.claude/agents/deep/er/a.md': definition('a'),
      '.claude/agents/node_modules/b.md': definition('b'),
      'elsewhere/c.md': definition('c'),
    });
    const agents = path.join(root.path, '.claude/agents');
    symlinkSync(path.join(root.path, 'elsewhere'), path.join(agents, 'link'), 'junction');
    symlinkSync(agents, path.join(agents, 'loop'), 'junction');
    expect(names(loadTeam(root.path))).toEqual(['a', 'c']);
  });

  test('.MD and a file over 1 MiB are skipped, with the reason', () => {
    using root = scratchFolder({
      '.claude/agents/a.MD': definition('a'),
      '.claude/agents/b.md': definition('b') + 'x'.repeat(1024 * 1024),
    });
    expect(
      loadTeam(root.path).files.map((file) => 'problem' in file && file.problem.message),
    ).toEqual([expect.stringContaining('1 MiB'), expect.stringContaining('lower-case')]);
  });

  test('a name is found in either Unicode form, and a slip names the near match', () => {
    using root = scratchFolder({ ...agent('영업팀'.normalize('NFD')), ...agent('team-lead') });
    const team = loadTeam(root.path);
    for (const form of ['NFC', 'NFD']) {
      expect(findDesk(team, '영업팀'.normalize(form))?.name).toBe('영업팀');
    }
    expect(() => requireDesk(team, 'team_lead')).toThrow('Did you mean "team-lead"?');
  });
});

describe('projects', () => {
  const company = {
    ...projects('app', './shop/'),
    ...agent('chief', 'desk:\n  role: chief'),
    ...agent('gate', 'desk:\n  role: gatekeeper'),
    ...agent('legal', 'desk:\n  role: shared'),
    ...under('app', { '.git/HEAD': '', ...agent('builder'), ...agent('legal'), ...agent('qa') }),
    ...under('shop', { ...agent('seller'), ...agent('qa') }),
  };

  test('their desks join the team, across git repositories, and run in their own folders', () => {
    using root = scratchFolder(company);
    const team = loadTeam(root.path);
    expect(names(team).join(' ')).toBe('app/legal app/qa builder chief gate legal seller shop/qa');
    expect(findDesk(team, 'builder')?.cwd).toBe(path.join(root.path, 'app'));
    expect(findDesk(team, 'legal')?.cwd).toBe(root.path);
    expect(teamSources(root.path)).toContain(path.join(root.path, 'shop/.claude/agents'));
  });

  test.each([
    ['legal', 'builder', 'app/legal'],
    ['legal', 'seller', 'legal'],
    ['legal', 'chief', 'legal'],
    ['legal', 'app/legal', 'legal'],
    ['qa', 'seller', 'shop/qa'],
    ['qa', 'chief', undefined],
    ['app/builder', 'chief', 'builder'],
  ])('"%s", said by %s, is %s', (name, asker, reached) => {
    using root = scratchFolder(company);
    expect(findDesk(loadTeam(root.path), name, asker)?.name).toBe(reached);
  });

  test('a name that two projects have is refused, naming both', () => {
    using root = scratchFolder(company);
    expect(() => requireDesk(loadTeam(root.path), 'qa')).toThrow('app/qa, shop/qa');
  });

  test("a project's own chief and gatekeeper stand down", () => {
    using root = scratchFolder({
      ...company,
      ...under('app', {
        ...agent('boss', 'desk: {role: chief}'),
        ...agent('door', 'desk: {role: gatekeeper}'),
      }),
    });
    const team = loadTeam(root.path);
    expect(chiefOf(team)?.name).toBe('chief');
    expect(['boss', 'door'].map((name) => findDesk(team, name)?.desk.role)).toEqual([
      'lead',
      'member',
    ]);
  });

  test.each([
    ['{ "projects": [', /not valid JSON/],
    ['{ "projects": "app" }', /projects/],
    ['{ "projects": ["gone"] }', /"gone" has no folder/],
    ['{ "projects": [".."] }', /must be a folder inside/],
    [JSON.stringify({ projects: Array(201).fill('app') }), /200/],
  ])('a broken desks.json does not hide the team: %.30s', (config, message) => {
    using root = scratchFolder({ ...agent('a'), '.claude/desks.json': config });
    const team = loadTeam(root.path);
    expect(names(team)).toEqual(['a']);
    expect(team.problems).toEqual([expect.stringMatching(message)]);
  });

  test('a link cannot make a project of a folder outside', () => {
    using root = scratchFolder({
      ...under('team', projects('app')),
      ...under('outside', agent('x')),
    });
    mkdirSync(path.join(root.path, 'team/.git'));
    symlinkSync(path.join(root.path, 'outside'), path.join(root.path, 'team/app'), 'junction');
    expect(names(loadTeam(path.join(root.path, 'team')))).toEqual([]);
  });
});
