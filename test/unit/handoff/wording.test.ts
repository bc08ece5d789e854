import { describe, expect, it } from 'vitest';
import { readingOf } from '../../../src/features/handoff/roles';
import { distilled } from '../../support/handoffs';
import { phrases } from './phrases';

function partOf(line: string) {
  return readingOf(`# Shop\n\n## 2020-01-01\n\n- ${line}\n\n## 2020-01-02\n\n- a\n`).parts[2]!;
}

const isLocked = (line: string) => partOf(line).floor !== 'archive';

describe.each(Object.entries(phrases))('everyday wording (%s)', (_, { binding, narrative }) => {
  it.each([
    ['headings', (day: string, line: string) => `### ${day}\n\n- ${line}\n`],
    ['dated items', (day: string, line: string) => `- ${day}: ${line}`],
  ])('stays in the oldest days of a log of %s', (_, entry) => {
    const routine = Array.from({ length: 200 }, () => 'Packed the orders and took them to the van');
    const days = [...binding, ...routine].map((line, at) =>
      entry(new Date(Date.UTC(2020, 0, 1 + at)).toISOString().slice(0, 10), line),
    );
    const { text, after } = distilled(`# Shop\n\n## Work log\n\n${days.join('\n')}\n`, 5000);
    expect(binding.filter((line) => !text.includes(line))).toEqual([]);
    expect(after).toBeLessThanOrEqual(5000);
  });

  it('does not lock narrative', () => expect(narrative.filter(isLocked)).toEqual([]));
});

it.each(['[x] TODO call the bank', '[x] Refund - pending', '[x] 返金、要返信'])(
  'a tick closes %j',
  (line) => expect(isLocked(line)).toBe(false),
);

it.each([
  ['Things to avoid', 'prohibition'],
  ['하지 않을 것', 'prohibition'],
  ['NG集', 'prohibition'],
  ['Outstanding', 'open'],
  ['남아 있는 일', 'open'],
  ['懸案事項', 'open'],
])('the heading "%s" binds its items', (heading, role) => {
  expect(readingOf(`# Shop\n\n## ${heading}\n\n- Glitter\n`).parts[2]?.role).toBe(role);
});
