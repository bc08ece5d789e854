import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RemovedRules } from '../../../src/features/handoff/removed-rules';
import { draftOf, resultOf } from '../../../src/features/handoff/distill';
import { asProhibition, withPin } from '../../../src/features/handoff/edits';
import { planByRule } from '../../../src/features/handoff/plan';
import { readingOf } from '../../../src/features/handoff/roles';
import {
  excerptOf,
  lostRules,
  rulesIn,
  weakenedRules,
  withRulesBack,
} from '../../../src/features/handoff/rules';
import { scratchFolder } from '../../support/folder';
import { anyHandoff } from '../../support/handoffs';

const before = '# A\n\n## Prohibitions\n\n- Big orders\n- Refunds\n\n## Done\n\n- Boxes\n';
const lostIn = (after: string) => lostRules(readingOf(before), after).map(({ text }) => text);

describe('a rule', () => {
  it('is lost if it is removed, or stands where it no longer binds', () => {
    expect(lostIn(before.replace('- Refunds\n', ''))).toEqual(['- Refunds']);
    expect(lostIn(before.replace('Prohibitions', 'Ideas'))).toEqual(['- Big orders', '- Refunds']);
    expect(lostIn(before.replace('- Refunds', '* [x]  Refunds').replace('- Boxes', ''))).toEqual(
      [],
    );
  });

  it.each(['Refunds, unless asked', 'Refunds (해제됨)', 'Lifted: Refunds', 'Refunds\n  if large'])(
    'is lost if it becomes %j',
    (words) => expect(lostIn(before.replace('Refunds', words))).toEqual(['- Refunds']),
  );

  it('is weakened by a line nested below it, and not by a new rule beside it', () => {
    const weakenedBy = (line: string) =>
      weakenedRules(readingOf(before), before.replace('Refunds', `Refunds\n${line}`));
    expect(weakenedBy('  - unless asked')).toMatchObject([{ text: '- Refunds' }]);
    expect(weakenedBy('- Calls')).toEqual([]);
  });

  it('is kept when it is pinned, moved or made a ticket', () => {
    const reading = readingOf('## Done\n\n- Kim\n  - Never pay early\n    - He asked twice\n');
    const edited = reading.blocks
      .slice(1)
      .map((block) => withPin(reading.text, block))
      .concat(reading.blocks.slice(1, 3).map((block) => asProhibition(reading, block)))
      .concat(reading.text.replace('early', 'early (티켓 pay-2)'));
    for (const after of edited) expect(weakenedRules(reading, after)).toEqual([]);
  });

  it('is never lost by distilling', () => {
    const story = 'We talked the order over at length. '.repeat(20);
    fc.assert(
      fc.property(anyHandoff, ({ text }) => {
        const draft = draftOf('H.md', 500, `${text}\n## 2020-01-01\n\n${story}Never pay early.\n`);
        const result = resultOf(draft, planByRule(draft.reading, draft.index));
        expect(weakenedRules(draft.reading, result.text)).toEqual([]);
      }),
      { numRuns: 50 },
    );
  });

  it.each([
    [
      '# A\n\n## Prohibitions\n\n- Big orders\n\n## Done\n',
      '# A\n\n## Prohibitions\n\n- Big orders\n\n- Refunds\n\n## Done\n',
    ],
    [
      '# B\r\nNews\r\n## Done\r\n',
      '# B\r\nNews\r\n\r\n## Prohibitions\r\n\r\n- Big orders\r\n- Refunds\r\n\r\n## Done\r\n',
    ],
    ['', '# A\n\n## Prohibitions\n\n- Big orders\n- Refunds\n'],
  ])('goes back under its heading in %j', (after, restored) => {
    expect(withRulesBack(readingOf(before), after)).toBe(restored);
  });

  it('can be put back into any text, which keeps its own lines', () => {
    fc.assert(
      fc.property(anyHandoff, anyHandoff, (old, { text }) => {
        const held = readingOf(excerptOf(rulesIn(readingOf(old.text))));
        const restored = withRulesBack(held, text);
        expect(lostRules(readingOf(old.text), restored)).toEqual([]);
        for (const line of text.split(/\r?\n|\uFEFF/)) expect(restored).toContain(line);
      }),
      { numRuns: 50 },
    );
  });
});

it('what programs took adds up, leaves out what the user took, and goes when it is back', () => {
  using folder = scratchFolder();
  const removed = new RemovedRules(path.join(folder.path, 'HANDOFF.md'));
  const byProgram = before.replace('- Refunds\n', '');
  const byUser = byProgram.replace('- Big orders\n', '');
  expect(removed.add(before, byProgram, 'a')).toBe(true);
  expect(removed.add(byUser, `${byUser}\nMore\n`, 'b')).toBe(false);
  expect(removed.settle(byUser)).toEqual({
    rules: '# A\n\n## Prohibitions\n\n- Refunds\n',
    by: ['a'],
  });
  expect(removed.settle(removed.restored(byUser))).toBeUndefined();
  expect(removed.restored(byUser)).toBe(byUser);
});
