import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dayOf } from '../../../src/base/day';
import { markUnsaved } from '../../../src/base/unsaved';
import { linesOf } from '../../../src/features/handoff/blocks';
import { asProhibition, withItems, withoutPin, withPin } from '../../../src/features/handoff/edits';
import { findingsIn } from '../../../src/features/handoff/findings';
import { applyWaiting } from '../../../src/features/handoff/keeping';
import { memoryOf, memoryText } from '../../../src/features/handoff/memory';
import { readingOf } from '../../../src/features/handoff/roles';
import { waitingStore, type Update } from '../../../src/features/handoff/waiting';
import {
  allowOutside,
  chooseHandoff,
  updateHandoff,
} from '../../../src/features/handoff/operations';
import { perform, user } from '../../../src/core/operation';
import { loadTeam } from '../../../src/core/team/team';
import { agent, scratchFolder, type Files } from '../../support/folder';
import { anyHandoff, longHandoff } from '../../support/handoffs';

const own = 'desks/sales/HANDOFF.md';
const conflict = '<<<<<<< HEAD\n- Never A\n=======\n- Never B\n>>>>>>> other\n';

function team(files: Files) {
  const folder = scratchFolder({ ...agent('sales'), ...files });
  const at = (name: string) => path.join(folder.path, name);
  const desk = () => loadTeam(folder.path).desks[0]!;
  return {
    ...folder,
    at,
    asUser: { folder: folder.path, caller: user },
    read: (name = own) => readFileSync(at(name), 'utf8'),
    update: (update: Update) =>
      perform(updateHandoff, update, {
        folder: folder.path,
        caller: { kind: 'desk', name: 'sales' },
      }),
    text: () => memoryText(folder.path, desk()),
    troubles: () => memoryOf(folder.path, desk()).troubles,
    catchUp: () => applyWaiting(loadTeam(folder.path)),
  };
}

describe("a desk's update", () => {
  it("makes the handoff from a template in the desk's language", async () => {
    using sales = team(agent('sales', '', '당신은 영업 담당입니다.'));
    await sales.update({ inProgress: ['견적 비교', '촬영'], prohibitions: ['선결제'] });
    await sales.update({ done: ['견적 비교', '샘플 주문'], inProgress: ['촬영'] });
    expect(sales.read()).toBe(
      `# sales\n\n최종 업데이트: ${dayOf(Date.now())}\n\n## 금지 사항\n\n- 선결제\n\n## 진행 중\n\n- [x] 견적 비교\n- [ ] 촬영\n\n## 완료된 작업\n\n- [x] 샘플 주문\n`,
    );
  });

  it('ticks several items at once, and notes each other one once', async () => {
    using sales = team({ [own]: '## In progress\n\n- Call Kim\n- [ ] Order tea\n- Pay rent\n' });
    await sales.update({ done: ['pay rent', 'Sweep', '- [ ] Call Kim', 'sweep', 'Dust'] });
    expect(sales.read()).toMatch(
      /^## In progress\n\n- \[x] Call Kim\n- \[ ] Order tea\n- \[x] Pay rent\n\n## .*\n\n- \[x] sweep\n- \[x] Dust\n$/i,
    );
  });

  describe('that closes one of two like items', () => {
    const twins = '## In progress\n\n### Kim\n\n- [ ] Bill\n\n### Lee\n\n- [ ] Bill\n';

    it('is refused, and told how to name the right one', async () => {
      using sales = team({ [own]: twins });
      await expect(sales.update({ done: ['Bill'] })).rejects.toThrow('"Kim: Bill", "Lee: Bill"');
      await sales.update({ done: ['Lee: Bill'] });
      expect(sales.read()).toBe(twins.replace(/\[ ] Bill\n$/, '[x] Bill\n'));
    });

    it('leaves both open and a note, if it had to wait', async () => {
      using sales = team({ [own]: twins });
      waitingStore(sales.path).write({ updates: [{ desk: 'sales', update: { done: ['Bill'] } }] });
      await sales.catchUp();
      expect(sales.read()).toBe(`${twins}\n## Done\n\n- [x] Kim: Bill / Lee: Bill (?)\n`);
    });
  });

  it("puts a lesson in the desk's own lessons file, not the company's", async () => {
    using sales = team({
      ...agent('sales', '', '@LESSONS.md\n@lessons/sales.md'),
      'LESSONS.md': '',
      'lessons/sales.md': '# Lessons\n\n- One\n',
    });
    await sales.update({ lessons: ['Two'] });
    expect([sales.read('lessons/sales.md'), sales.read('LESSONS.md')]).toEqual([
      '# Lessons\n\n- One\n- Two\n',
      '',
    ]);
  });

  it('waits while the user is typing, and is applied on top of what they saved', async () => {
    using sales = team({ [own]: '## In progress\n\n- Call Kim\n' });
    const saved = markUnsaved(sales.at(own));
    const update = { done: ['Quote'], replace: [{ old: 'Call Kim', new: 'Call Kim on Monday' }] };
    expect((await sales.update(update)).heldUpBy).toMatch(/unsaved/);
    expect(await sales.catchUp()).toEqual(['sales']);
    expect(sales.text()).toContain('Quote');
    writeFileSync(sales.at(own), '## In progress\n\n- Call Lee\n');
    saved();
    expect(await sales.catchUp()).toEqual([]);
    expect(sales.read()).toBe(
      '## In progress\n\n- Call Lee\n- [ ] Call Kim on Monday\n\n## Done\n\n- [x] Quote\n',
    );
  });

  it('waits for a merge conflict to be resolved, of which the desk reads both sides', async () => {
    using sales = team({ [own]: conflict });
    expect((await sales.update({ done: ['Quote'] })).heldUpBy).toMatch(/conflict at line 1/);
    expect(sales.read()).toBe(conflict);
    expect(sales.text()).toMatch(/unresolved merge conflict[^]*Never A[^]*Never B/);
  });

  it('starts no second memory while it is unclear which file is the handoff', async () => {
    using sales = team({
      ...agent('sales', '', 'See `a/STATE.md` or `b/STATE.md`.'),
      'b/STATE.md': '# B\n',
    });
    await sales.update({ done: ['Quote'] });
    expect(existsSync(sales.at('desks'))).toBe(false);
    await perform(chooseHandoff, { desk: 'sales', file: 'b/STATE.md' }, sales.asUser);
    await sales.catchUp();
    expect(sales.read('b/STATE.md')).toContain('Quote');
  });

  it('cannot take a prohibition away', async () => {
    using sales = team({ [own]: '- Never pay early\n' });
    await expect(sales.update({ replace: [{ old: 'Never pay', new: 'Pay' }] })).rejects.toThrow(
      /Only the user/,
    );
  });

  it.each(['.claude/agents/sales.md', 'CLAUDE.md', 'package.json'])(
    'never goes to %s',
    async (file) => {
      using sales = team(agent('sales', `desk: {handoff: ${file}}`));
      expect((await sales.update({ done: ['x'] })).heldUpBy).toMatch(/cannot be a handoff/);
    },
  );

  it('is refused past its limits', async () => {
    using sales = team({});
    await expect(sales.update({ done: ['x'.repeat(2001)] })).rejects.toThrow(/2000/);
    await expect(sales.update({ done: Array<string>(51).fill('x') })).rejects.toThrow(/50/);
    await expect(sales.update({})).rejects.toThrow(/at least one/);
  });
});

it('no more than 200 updates wait', async () => {
  using sales = team({ [own]: conflict });
  const updates = Array.from({ length: 200 }, () => ({ desk: 'sales', update: { done: ['x'] } }));
  waitingStore(sales.path).write({ updates });
  await expect(sales.update({ done: ['y'] })).rejects.toThrow(/merge conflict/);
});

describe("a desk's memory", () => {
  it('holds its handoff and every @ file once, and names one that is missing', () => {
    using sales = team({
      ...agent('sales', '', `@${own}\n@a.md\n@gone.md`),
      [own]: 'Alpha @b.md @keys/k.json',
      'a.md': 'Beta @a.md',
      'b.md': 'Gamma',
      'keys/k.json': 'Secret',
    });
    expect(sales.text().match(/Alpha|Beta|Gamma|Secret/g)).toEqual(['Alpha', 'Gamma', 'Beta']);
    expect(sales.troubles()).toEqual([{ kind: 'missing', written: 'gone.md' }]);
  });

  it('holds a file outside the workspace only with consent', async () => {
    using outside = scratchFolder({ 'a.md': 'Secret' });
    using sales = team(agent('sales', '', '@link/a.md'));
    symlinkSync(outside.path, sales.at('link'), 'junction');
    expect(sales.text()).not.toContain('Secret');
    expect(sales.troubles()).toMatchObject([{ kind: 'outside' }]);
    await perform(allowOutside, { file: 'link/a.md', isAllowed: true }, sales.asUser);
    expect(sales.text()).toContain('Secret');
  });

  it.each([
    ['a long log', longHandoff('en').text],
    ['one huge paragraph', 'we use vendor A for the boxes and the tape\n'.repeat(2000)],
  ])('puts prohibitions and open items first, and says so, for %s', (_, text) => {
    using sales = team({
      ...agent('sales', '', '@a.md'),
      [own]: `${text}never vendor A\n- [ ] Last item\n`,
      'a.md': `${text}- 발송 금지\n`,
    });
    for (const words of ['never vendor A', 'Last item', '발송 금지', 'too long to load whole']) {
      expect(sales.text()).toContain(words);
    }
    expect(sales.text().length).toBeLessThan(31_000);
    expect(sales.troubles()).toMatchObject([{ kind: 'cut' }, { kind: 'cut' }]);
  });

  it('stops at 50 files, and says so', () => {
    const names = Array.from({ length: 50 }, (_, at) => `n/${at}.md`);
    using sales = team({
      ...agent('sales', '', `@${names.join('\n@')}`),
      ...Object.fromEntries(names.map((name) => [name, 'x'])),
    });
    expect(sales.troubles()).toMatchObject([{ kind: 'unreadable', file: sales.at('n/49.md') }]);
  });
});

describe('edits', () => {
  it('move an item under the prohibitions', () => {
    const reading = readingOf('# A\n\n## Done\n\n- a\n- b\n');
    expect(asProhibition(reading, reading.blocks[3]!)).toBe(
      '# A\n\n## Prohibitions\n\n- b\n\n## Done\n\n- a\n',
    );
  });

  it.each([
    ['Hard rules', 'Take bookings by phone', 'Prohibitions'],
    ['絶対に守ること', '電話で予約を受ける', '禁止事項'],
    ['절대 원칙', '전화로 예약 받기', '금지 사항'],
  ])('put no prohibition under "%s", where it would read as an order', (title, item, name) => {
    const rules = `## ${title}\n\n- a\n`;
    const once = withItems(readingOf(`# A\n\n${rules}`), 'prohibition', [item]);
    expect(withItems(readingOf(once), 'prohibition', ['b'])).toBe(
      `# A\n\n## ${name}\n\n- ${item}\n- b\n\n${rules}`,
    );
  });

  it('add an item to any handoff, in its role, and touch no other line', () => {
    const sections = fc.constantFrom('prohibition', 'open' as const);
    fc.assert(
      fc.property(anyHandoff, sections, ({ text }, section) => {
        const after = withItems(readingOf(text), section, ['New\nwords', '- new words']);
        const added = readingOf(after).parts.find(({ block }) => block.text.endsWith('New words'));
        expect(added).toMatchObject({ floor: 'keep' });
        const isOld = (line: string) =>
          line.trim() &&
          !/New words|Prohibitions|In progress|금지 사항|진행 중|禁止事項|進行中/.test(line);
        expect(linesOf(after.replace('\uFEFF', '')).filter(isOld)).toEqual(
          linesOf(text.replace('\uFEFF', '')).filter(isOld),
        );
      }),
    );
  });

  it.each(['## A', '- [ ] a', '1. a', 'a', '```\na\n```'])('pin and unpin %j', (text) => {
    const pinned = readingOf(withPin(text, readingOf(text).blocks[0]!));
    expect(pinned.parts.at(-1)?.role).toBe('pinned');
    expect(withoutPin(pinned.text, pinned.blocks[0]!)).toBe(text);
  });
});

it.each([
  ['conflict', conflict],
  ['over-budget', 'a'.repeat(501)],
  ['unclosed-fence', '```\n- a'],
  ['buried-prohibition', '## Done\n- Never pay early'],
  ['repeated', '- Never pay early\n- Never pay early'],
  ['import', '@gone/a.md'],
])('the editor points out: %s', (rule, text) => {
  using folder = scratchFolder();
  const findings = findingsIn(folder.path, path.join(folder.path, 'H.md'), readingOf(text), 500);
  expect(findings).toMatchObject([{ rule }]);
});
