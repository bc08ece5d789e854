import { symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { shownPath } from '../../../src/base/paths';
import { findImports, importsOf, resolvePath } from '../../../src/core/team/imports';
import { choicesStore, handoffOf } from '../../../src/core/team/handoff-file';
import { budgetOf, measureHandoff } from '../../../src/features/handoff/size';
import { requireDesk } from '../../../src/core/team/names';
import { loadTeam } from '../../../src/core/team/team';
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
      'its own is imported among others',
      agent('sales', '', '@co/STATE.md\n@co/sales/STATE.md\nSee `x/HANDOFF.md`.'),
      'import',
      'co/sales/STATE.md',
    ],
    [
      'prose names several, whatever it says of them',
      agent('sales', '', '- Read `co/STATE.md`\n- `p/{x}/STATE.md`\nUpdate `co/sales/STATE.md`.'),
      'ambiguous',
      'co/sales/STATE.md',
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

  it.each([
    ['Shipping rates: see `ref/rates-by-state.md`.', 'default'],
    ['@ref/state-tax.md', 'default'],
    ['Follow the format of templates/HANDOFF-template.md when you write notes.', 'default'],
    ['終わったらout/HANDOFF.mdを更新する', 'ambiguous'],
    ['@docs/design-handoff.md', 'ambiguous'],
    ['Never edit ops/HANDOFF.md, it belongs to the owner.', 'ambiguous'],
    ['@ops/HANDOFF.md\nDo not update ops/HANDOFF.md.', 'ambiguous'],
    ['ops/HANDOFF.md는 수정하지 마세요.', 'ambiguous'],
    ['Read out/HANDOFF.md first. Never invent prices.', 'prose'],
    ['@out/sales-handoff.md', 'import'],
    ['시작할 때 @메모/인수인계서.md 를 읽는다.', 'import'],
    ['作業前に＠資料/引継ぎ書.mdを読み、更新すること。', 'import'],
  ])('is not taken on a guess: %j gives %s', (body, source) => {
    using folder = scratchFolder({ ...agent('sales', '', body), 'ref/rates-by-state.md': '' });
    expect(placeIn(folder.path)[0]).toBe(source);
  });

  it('is asked for when the desk has one already, and its definition names another', () => {
    const own = 'desks/sales/HANDOFF.md';
    using other = scratchFolder({ ...agent('sales', '', '@ops/HANDOFF.md'), [own]: '' });
    expect(placeIn(other.path)).toEqual(['ambiguous', own]);
    using same = scratchFolder({ ...agent('sales', '', `@${own}`), [own]: '' });
    expect(placeIn(same.path)).toEqual(['import', own]);
  });

  it.each([
    ['@업무 자료/a/HANDOFF.md', 'HANDOFF.md'],
    ['@업무 자료/a/HANDOFF.md', 'other.md'],
    ['끝나면 업무 자료/a/HANDOFF.md를 갱신한다.', 'HANDOFF.md'],
  ])('may be in a folder with a space: %j, which holds %s', (body, name) => {
    using folder = scratchFolder({ ...agent('sales', '', body), [`업무 자료/a/${name}`]: '' });
    expect(placeIn(folder.path)[1]).toBe('업무 자료/a/HANDOFF.md');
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

  it('may hold spaces and parentheses, where such a file exists', () => {
    const files = ['docs/단가표(최종).md', 'docs/price list.csv', 'price list.md', "Kim's (2).md"];
    using folder = scratchFolder(Object.fromEntries(files.map((file) => [file, ''])));
    const text = `단가는 @${files[0]} 를 본다.\n@${files[1]}\nPrices: @${files[2]} (@${files[3]})\nAsk @kim for price list.md`;
    const found = importsOf(folder.path, path.join(folder.path, 'a.md'), text);
    expect(found.map(({ start, end }) => text.slice(start + 1, end))).toEqual(files);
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
