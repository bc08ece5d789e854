import { readdirSync } from 'node:fs';
import path from 'node:path';
import { distill, draftOf, resultOf } from '../../src/features/handoff/distill';
import { withAncestors } from '../../src/features/handoff/blocks';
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

let edits = 0;

/** Differs from the text before it, whose reading may have been kept. */
const unread = (text: string) => text + '\n'.repeat(edits++ % 2);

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
          const draft = draftOf(file, 10_000, unread(text));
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
      findingsIn(folder.path, file, readingOf(unread(text)), 10_000),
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
  return [...rows, ...onOwnHandoffs()];
}

/** Written apart from the product's own words, and looser: it may call too much open, never too little. */
const soundsOpen =
  /next|to.?do|open|pending|remain|priorit|progress|current|block|wait|follow|later|future|plan|남은|다음|진행|예정|残|次|進行|予定|課題|未/i;

/**
 * `DESKS_BENCH_HANDOFFS=folder` distills each Markdown file there, to the smallest budget and writing nothing.
 * It lists what would leave, for a person to read too.
 */
function onOwnHandoffs(): Row[] {
  const folder = process.env.DESKS_BENCH_HANDOFFS;
  if (!folder) return [];
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.md'),
  );
  let [open, lost, leaving] = [0, 0, 0];
  for (const name of files) {
    const { reading, index } = draftOf(path.join(folder, name), 500);
    const { fates } = planByRule(reading, index);
    for (const block of reading.blocks.filter(
      ({ kind }) => kind !== 'heading' && kind !== 'rule',
    )) {
      const above = withAncestors(block).slice(1);
      const isOpen =
        !/^\W*\[x\]/i.test(block.plain) &&
        (block.plain.includes('[ ]') ||
          above.some(({ plain }) => soundsOpen.test(plain.slice(0, 80))));
      open += Number(isOpen);
      if (fates[block.id] === 'keep') continue;
      leaving++;
      lost += Number(isOpen);
      const words = block.plain.replace(/\s+/g, ' ').slice(0, 120);
      console.error(`${isOpen ? 'OPEN ' : ''}${name}:${block.line + 1} ${words}`);
    }
  }
  const what = `Open work that leaves by rule, of ${open} such blocks in ${files.length} handoffs (${leaving} blocks leave in all)`;
  return [{ what, value: lost, unit: 'times', atMost: 0 }];
}
