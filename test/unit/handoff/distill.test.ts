import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dayOf } from '../../../src/base/day';
import { markUnsaved } from '../../../src/base/unsaved';
import { archiveOf } from '../../../src/features/handoff/archive';
import { draftOf } from '../../../src/features/handoff/distill';
import { planByRule } from '../../../src/features/handoff/plan';
import {
  distillHandoff,
  previewDistillation,
  searchHandoff,
  undoHandoff,
} from '../../../src/features/handoff/operations';
import { perform, user, type Caller } from '../../../src/core/operation';
import { agent, scratchFolder } from '../../support/folder';
import { anyHandoff, longHandoff } from '../../support/handoffs';

function team(text = longHandoff('ko').text) {
  const folder = scratchFolder({
    ...agent('sales'),
    ...agent('legal'),
    'desks/sales/HANDOFF.md': text,
  });
  const file = path.join(folder.path, 'desks/sales/HANDOFF.md');
  const call = { folder: folder.path, caller: user };
  const target = 'sales';
  return {
    ...folder,
    file,
    call,
    original: text,
    read: (name = file) => readFileSync(path.resolve(folder.path, name), 'utf8'),
    beside: () => readdirSync(path.dirname(file)),
    distill: (more = {}, caller: Caller = user) =>
      perform(distillHandoff, { target, ...more }, { ...call, caller }),
    undo: () => perform(undoHandoff, { target }, call),
  };
}

function previewOf(file: string) {
  const { reading, index } = draftOf(file, 10_000);
  return { text: reading.text, plan: planByRule(reading, index), reading };
}

describe('distilling a file', () => {
  it('writes nothing for a preview, and then does what the preview said', async () => {
    using sales = team();
    const { text, ...foreseen } = await perform(
      previewDistillation,
      { target: 'sales' },
      sales.call,
    );
    expect(sales.beside()).toEqual(['HANDOFF.md']);
    expect(await sales.distill()).toEqual(foreseen);
    expect(sales.read()).toBe(text);
    expect(sales.read(foreseen.archive!)).toContain('## 2025-09-01\n\n- ');
    expect(await sales.distill()).toMatchObject({ before: foreseen.after, archive: null });
  });

  it('adds no LF to a file with CR line ends, nor to its archive', async () => {
    using sales = team(longHandoff('ko').text.replaceAll('\n', '\r'));
    await sales.distill();
    const { archive } = await sales.distill({ budget: 2000 });
    expect(sales.read() + sales.read(archive!)).not.toContain('\n');
  });

  it('keeps what was written since the preview', async () => {
    using sales = team();
    const previewed = previewOf(sales.file);
    writeFileSync(sales.file, sales.original.replace('## 2025-09-01\n\n- ', '$&수정: '));
    appendFileSync(sales.file, '- 방금 적은 줄\n');
    await sales.distill({ previewed });
    expect(sales.read()).toContain('- 방금 적은 줄\n');
    expect(sales.read()).toContain('## 2025-09-01\n\n- 수정: ');
    expect(sales.read().length).toBeLessThan(10_000);
  });

  it('refuses a plan that drops a prohibition, from anyone', async () => {
    using sales = team();
    const previewed = previewOf(sales.file);
    previewed.plan.fates.fill('archive');
    await expect(sales.distill({ previewed })).rejects.toThrow(/word for word/);
    expect(sales.beside()).toEqual(['HANDOFF.md']);
  });

  it('leaves the handoff alone if its archive cannot be written', async () => {
    using sales = team();
    mkdirSync(archiveOf(sales.file, dayOf(Date.now())));
    await expect(sales.distill()).rejects.toThrow(/not a file/);
    expect(sales.read()).toBe(sales.original);
  });

  it('leaves no trace while the file has unsaved typing', async () => {
    using sales = team();
    const saved = markUnsaved(sales.file);
    await expect(sales.distill()).rejects.toThrow(/unsaved/);
    saved();
    expect(sales.beside()).toEqual(['HANDOFF.md']);
    await expect(sales.undo()).rejects.toThrow(/no distillation/);
  });

  it("is refused for another desk's handoff, and past 4 MiB", async () => {
    using sales = team('a'.repeat(4 * 1024 * 1024 + 1));
    await expect(sales.distill({}, { kind: 'desk', name: 'legal' })).rejects.toThrow(/its own/);
    await expect(sales.distill()).rejects.toThrow(/limit of 4 MiB/);
  });

  it.each([
    ['ko', '8800번 로트를', '8800번 로트 검수'],
    ['ja', 'ロット8800の検品', 'ロット8800を検品'],
    ['en', 'LOT 8800', 'Inspected lot 8800'],
  ] as const)('lets the desk search what left (%s)', async (language, query, found) => {
    using sales = team(longHandoff(language).text);
    const { archive } = await sales.distill();
    const caller = { kind: 'desk', name: 'sales' } as const;
    const [first] = await perform(searchHandoff, { query }, { ...sales.call, caller });
    expect(first).toMatchObject({
      file: archive,
      heading: '2025-12-09',
      text: expect.stringContaining(found),
    });
  });
});

describe('undo', () => {
  it('restores the bytes of any handoff, through several distillations', async () => {
    await fc.assert(
      fc.asyncProperty(anyHandoff, async ({ text }) => {
        using sales = team(text);
        const runs = [await sales.distill({ budget: 2500 }), await sales.distill({ budget: 900 })];
        for (const { archive } of runs) if (archive) await sales.undo();
        expect(sales.read()).toBe(text);
        expect(sales.beside()).toEqual(['HANDOFF.md']);
      }),
      { numRuns: 25 },
    );
  });

  it('keeps what was written after the distillation', async () => {
    using sales = team();
    await sales.distill();
    const edit = (text: string) => `${text.replace('- [ ] 촬영', '- [x] 촬영')}- 새 줄\n`;
    writeFileSync(sales.file, edit(sales.read()));
    await sales.undo();
    expect(sales.read()).toBe(edit(sales.original));
  });

  it('does not mix the old text into a file that was replaced', async () => {
    using sales = team();
    const { archive } = await sales.distill();
    writeFileSync(sales.file, '# Another branch\n');
    await expect(sales.undo()).rejects.toThrow(/changed too much/);
    expect(sales.read(archive!)).toContain('2025-09-01');
  });
});
