import path from 'node:path';
import { distill, draftOf, resultOf } from '../../src/features/handoff/distill';
import { findingsIn } from '../../src/features/handoff/findings';
import { planByRule } from '../../src/features/handoff/plan';
import { flipped, reviewOf } from '../../src/features/handoff/review';
import { readingOf } from '../../src/features/handoff/roles';
import { countCharacters } from '../../src/features/handoff/size';
import { undoDistillation } from '../../src/features/handoff/undo';
import { findImports } from '../../src/core/team/imports';
import { scratchFolder } from '../support/folder';
import { longHandoff } from '../support/handoffs';
import { race, type Row } from './measure';

export default async function handoff(): Promise<Row[]> {
  using folder = scratchFolder({ 'HANDOFF.md': longHandoff('en').text });
  const file = path.join(folder.path, 'HANDOFF.md');
  const rows: Row[] = [];
  const time = async (what: string, task: () => unknown, atMost?: number) => {
    const [value] = await race(7, task);
    rows.push({ what, value: value!, unit: 'ms', atMost });
  };

  for (const [lines, atMost] of [
    [2000, 100],
    [20_000, 1000],
  ] as const) {
    const size = `${lines.toLocaleString('en')} lines`;
    for (const language of ['en', 'ko', 'ja'] as const) {
      const { text } = longHandoff(language, lines);
      await time(
        `Plan and check a handoff of ${size} (${language})`,
        () => {
          const draft = draftOf(file, 10_000, text);
          resultOf(draft, planByRule(draft.reading, draft.index));
        },
        atMost,
      );
    }
    const text = `${longHandoff('ko', lines).text}\n@LESSONS.md\n`;
    const draft = draftOf(file, 10_000, text);
    const plan = planByRule(draft.reading, draft.index);
    await time(`Flip a block, ${size}`, () =>
      reviewOf(draft, flipped(draft.reading, plan, 40, 'keep')),
    );
    await time(
      `CodeLens and links after a keystroke, ${size}`,
      () => [countCharacters(text), findImports(text)],
      16,
    );
    await time(`Diagnostics once typing pauses, ${size}`, () =>
      findingsIn(folder.path, file, readingOf(text), 10_000),
    );
  }

  const home = process.env.DESKS_HOME;
  process.env.DESKS_HOME = path.join(folder.path, 'state');
  await time('Distill a file of 2,000 lines and undo it', async () => {
    await distill(file, 10_000);
    await undoDistillation(file);
  });
  if (home === undefined) delete process.env.DESKS_HOME;
  else process.env.DESKS_HOME = home;
  return rows;
}
