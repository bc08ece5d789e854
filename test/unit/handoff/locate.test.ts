import { symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { shownPath } from '../../../src/files/paths';
import { findImports, resolvePath } from '../../../src/handoff/imports';
import { choicesStore, handoffOf } from '../../../src/handoff/locate';
import { budgetOf, measureHandoff } from '../../../src/handoff/size';
import { requireDesk } from '../../../src/team/names';
import { loadTeam } from '../../../src/team/team';
import { agent, scratchFolder, type Files } from '../../support/folder';

function placeIn(folder: string, name = 'sales') {
  const place = handoffOf(folder, requireDesk(loadTeam(folder), name));
  return [place.source, shownPath(folder, place.file)];
}

describe("a desk's handoff", () => {
  it.each<[string, Files, string, string]>([
    ['nothing is named', agent('sales'), 'default', 'desks/sales/HANDOFF.md'],
    ['the field is set', agent('sales', 'desk: {handoff: m.md}', '@a/STATE.md'), 'field', 'm.md'],
    ['it is imported', agent('sales', '', '@LESSONS.md\n@a/HANDOFF.md'), 'import', 'a/HANDOFF.md'],
    ['a particle follows', agent('sales', '', 'a/HANDOFF.md를 읽는다'), 'prose', 'a/HANDOFF.md'],
    ['the @ is full-width', agent('sales', '', '＠部署/引き継ぎ.md'), 'import', '部署/引き継ぎ.md'],
    [
      'a Japanese sentence runs into it',
      { ...agent('sales', '', '作業の前に仕入れ/引き継ぎ.mdを読む'), '仕入れ/引き継ぎ.md': '' },
      'prose',
      '仕入れ/引き継ぎ.md',
    ],
    [
      'its folder has a particle in its name',
      { ...agent('sales', '', 'まず店の記録/引き継ぎ.mdを読む'), '店の記録/売上.md': '' },
      'prose',
      '店の記録/引き継ぎ.md',
    ],
    [
      'a Japanese sentence runs into one that is not made yet',
      agent('sales', '', '終わったらout/HANDOFF.mdを更新する'),
      'prose',
      'out/HANDOFF.md',
    ],
    [
      'one of several is to be updated',
      agent('sales', '', '- Company: `co/STATE.md`\n- `p/{x}/STATE.md`\nUpdate `co/s/STATE.md`.'),
      'prose',
      'co/s/STATE.md',
    ],
    [
      "only another desk's is named",
      { ...agent('sales', '', 'See @out/legal/HANDOFF.md'), ...agent('legal') },
      'default',
      'desks/sales/HANDOFF.md',
    ],
    [
      "only the company's is named",
      agent('sales', '', '- Company state: `co/STATE.md`'),
      'ambiguous',
      'co/STATE.md',
    ],
    [
      "another machine's path fits one file",
      { ...agent('sales', '', '@C:\\Users\\kim\\co\\out\\HANDOFF.md'), 'out/HANDOFF.md': '' },
      'import',
      'out/HANDOFF.md',
    ],
  ])('is found when %s', (_, files, source, file) => {
    using folder = scratchFolder(files);
    expect(placeIn(folder.path)).toEqual([source, file]);
  });

  it('is what the user chose, once two were named', () => {
    using folder = scratchFolder(agent('sales', '', 'Read `a/STATE.md` and `b/STATE.md`.'));
    expect(placeIn(folder.path)[0]).toBe('ambiguous');
    const handoffs = [{ desk: 'sales', file: 'b/STATE.md' }];
    choicesStore(folder.path).write({ handoffs, outside: [] });
    expect(placeIn(folder.path)).toEqual(['chosen', 'b/STATE.md']);
  });

  it('stays in the workspace whatever the desk is called', () => {
    using folder = scratchFolder({
      '.claude/agents/a.md': '---\nname: ../../x\ndescription: d\n---',
    });
    expect(placeIn(folder.path, '../../x')[1]).toMatch(/^desks\/x-\w+\/HANDOFF\.md$/);
  });

  it('is measured in code points, and is stale after 30 days', () => {
    const config = '{"handoff": {"budget": 500}}';
    using folder = scratchFolder({ 'H.md': '🎯'.repeat(501), '.claude/desks.json': config });
    const file = path.join(folder.path, 'H.md');
    const then = new Date(Date.now() - 30.5 * 86_400_000);
    utimesSync(file, then, then);
    const size = measureHandoff(file, budgetOf(folder.path));
    expect(size).toMatchObject({ characters: 501, isOver: true, ageDays: 30, isStale: true });
  });
});

describe('@ lines', () => {
  it('are found with their positions, but not in code, addresses or decorators', () => {
    const text =
      '@a b/c.md\r\n@영업/팀 자료/교훈.md\r\nSee @x/y.md를, `@no/z.md`, kim@mail.md\n```\n@no.md\n```\n@app.route(1)';
    const found = findImports(text).map(({ line, start, end }) => [line, text.slice(start, end)]);
    expect(found).toEqual([
      [2, '@영업/팀 자료/교훈.md'],
      [3, '@x/y.md'],
    ]);
  });

  it('that lead out of the workspace through a link are marked', () => {
    using outside = scratchFolder({ 'secret.md': 'x' });
    using folder = scratchFolder();
    symlinkSync(outside.path, path.join(folder.path, 'link'), 'junction');
    const target = resolvePath(folder.path, path.join(folder.path, 'a.md'), 'link/secret.md');
    expect(target).toMatchObject({ status: 'found', isOutside: true });
  });

  it('from another machine are not guessed', () => {
    using folder = scratchFolder({ 'out/a/H.md': '', 'a/H.md': '', 'H.md': '' });
    const follow = (written: string) => resolvePath(folder.path, folder.path, written).status;
    expect(follow('/Users/kim/co/out/a/H.md')).toBe('ambiguous');
    expect(follow('/Users/kim/co/out/b/H.md')).toBe('missing');
    expect(follow('/Users/kim/co/H.md')).toBe('relocated');
  });
});
