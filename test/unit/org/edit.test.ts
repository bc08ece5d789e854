import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { perform, user } from '../../../src/core/operation';
import { readDefinition } from '../../../src/core/team/definition';
import { loadTeam } from '../../../src/core/team/team';
import { lookAlikesOf } from '../../../src/features/org/checks/routing';
import { editDesk, newDesk } from '../../../src/features/org/operations/define';
import { settingChanges, settingsOf, withSettings } from '../../../src/features/org/settings';
import { agent, scratchFolder } from '../../support/folder';

const head = '---\nname: shop # short\ndescription: Orders.\n';
const written = `${head}tools: [Read]\ndesk: # ours\n    role: lead # for now\n    writes:\n    - a/** # first\nmodel: opus\n---\n\nBe brief.\n`;
const changed = (text: string, changes: object) =>
  withSettings(text, settingChanges.parse(changes), 'shop.md');

function settingsIn(text: string) {
  const reading = readDefinition(text);
  if ('problem' in reading) throw new Error(reading.problem.message);
  return settingsOf(reading.definition);
}

test('a change leaves comments, indentation and the other values as they are', () => {
  expect(
    changed(written, { role: 'member', writes: ['a/**', 'b'], dailyUsd: 5, model: null }),
  ).toBe(
    `${head}tools: [Read]\ndesk: # ours\n    role: member # for now\n    writes:\n    - a/** # first\n    - b\n    dailyUsd: 5\n---\n\nBe brief.\n`,
  );
});

test.each([
  ['is missing', '', 'desk:\n  dailyUsd: 0\n'],
  ['is empty', 'desk:\nx: 1\n', 'desk:\n  dailyUsd: 0\nx: 1\n'],
  ['is on one line', 'desk: { role: lead } # c\n', 'desk: # c\n  role: lead\n  dailyUsd: 0\n'],
  ['has a slip in that value', 'desk:\n  dailyUsd: $5\n', 'desk:\n  dailyUsd: 0\n'],
])('a cap is set where the desk key %s', (_, before, after) => {
  expect(changed(`${head}${before}---\n`, { dailyUsd: 0 })).toBe(`${head}${after}---\n`);
});

test('whatever is saved reads back, and nothing else changes', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'ab 한:#"\'*-,[{'),
    minLength: 1,
    maxLength: 8,
  });
  const changes = fc.record(
    {
      description: fc.array(text, { minLength: 1, maxLength: 3 }).map((lines) => lines.join('\n')),
      instructions: fc.constantFrom('', '# 할 일\n\n---\n- a'),
      role: fc.constantFrom('', 'chief'),
      reportsTo: text,
      model: fc.constantFrom(null, 'haiku'),
      tools: fc.constantFrom(null, [], ['Read', 'Bash(git log:*)']),
      writes: fc.array(text, { maxLength: 3 }),
      worktree: fc.boolean(),
      secrets: fc.array(text, { maxLength: 2 }),
      dailyUsd: fc.constantFrom(null, 0, 2.5),
    },
    { requiredKeys: [] },
  );
  const sources = fc.constantFrom(
    written,
    `\uFEFF${written.replaceAll('\n', '\r\n')}`,
    `${head}---`,
    `${head}desk: {role: lead, writes: [a, b]}\n---\nHello`,
  );
  fc.assert(
    fc.property(sources, changes, (source, given) => {
      const wanted = settingChanges.safeParse(given).data;
      fc.pre(wanted !== undefined);
      const after = changed(source, wanted);
      expect(settingsIn(after)).toEqual({ ...settingsIn(source), ...wanted });
      expect(after).toContain('name: shop # short');
      if (source.includes('\r')) expect(after).not.toMatch(/[^\r]\n/);
    }),
    { numRuns: 300 },
  );
});

test('a desk cannot come to report to itself', async () => {
  using root = scratchFolder({ ...agent('a'), ...agent('b', 'desk:\n  reportsTo: a') });
  const call = { folder: root.path, caller: user };
  await expect(
    perform(editDesk, { desk: 'a', changes: { reportsTo: 'b' } }, call),
  ).rejects.toMatchObject({ fields: { reportsTo: 'a would then report to itself.' } });
});

test('a new desk is told to keep to the paths that it was given', async () => {
  using root = scratchFolder({});
  const desk = { name: 'shop', topics: ['orders'], writes: ['shop/**'], settings: { dailyUsd: 2 } };
  const { file } = await perform(newDesk, desk, { folder: root.path, caller: user });
  const text = readFileSync(path.join(root.path, file), 'utf8');
  expect(settingsIn(text)).toMatchObject({ writes: ['shop/**'], dailyUsd: 2 });
  expect(text).toContain('Never write outside `shop/**`');
});

test.each(['en', 'ko', 'ja'])("a desk's instructions follow its paths (%s)", async (language) => {
  using root = scratchFolder({});
  const call = { folder: root.path, caller: user };
  const desk = { name: 'shop', topics: ['orders'], abilities: ['write' as const], language };
  const { file } = await perform(newDesk, desk, call);
  const instructionsWith = async (writes: string[]) => {
    await perform(editDesk, { desk: 'shop', changes: { writes } }, call);
    return settingsIn(readFileSync(path.join(root.path, file), 'utf8')).instructions;
  };

  const moved = await instructionsWith(['orders', 'prices.csv']);
  expect(moved).toContain('`orders, prices.csv`');
  expect(moved).not.toContain('output/shop');
  expect(await instructionsWith([])).not.toContain('prices.csv');
});

test('a description is compared with those of the others before it is saved', () => {
  const about = (name: string, words: string) => ({
    [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: Send work about ${words} to this desk.\n---\n`,
  });
  using root = scratchFolder({
    ...about('a', 'logos, banners'),
    ...about('b', 'refunds, returns'),
  });
  const { desks } = loadTeam(root.path);
  expect(lookAlikesOf(desks, desks[0]!, 'Logos and banners.')).toEqual([]);
  expect(lookAlikesOf(desks, desks[0]!, 'Refunds and returns.')).toEqual([
    expect.stringContaining('competes with "b"'),
  ]);
});
