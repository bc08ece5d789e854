import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { draftOf, planFor, resultOf } from '../../../src/features/handoff/distill';
import { keepAll } from '../../../src/features/handoff/plan';
import { planFromAnswer, proposalPrompt } from '../../../src/features/handoff/proposal';
import { flipped, reviewOf } from '../../../src/features/handoff/review';
import { binding, readingOf } from '../../../src/features/handoff/roles';
import { sections } from '../../../src/features/handoff/sections';
import { updated } from '../../../src/features/handoff/update';
import { anyHandoff, distilled, lostLines } from '../../support/handoffs';

const days = (month: string) =>
  Array.from({ length: 28 }, (_, at) => `2024-${month}-${String(at + 1).padStart(2, '0')}`).map(
    (day) => `## ${day}\n\n- ${day}: ${'compared quotes and filed the invoices, '.repeat(3)}done\n`,
  );
const text = `# Sales

Last updated: 2024-06-28

## Prohibitions

- Orders over $500

## Offene Punkte

- Angebot einholen
- Muster prüfen

## Lieferanten

1. Kim in Busan answers within a day, and gives the best price on steel
2. Sato in Osaka

## 2024-05-01

- Large refunds go through the owner first
- Packed the orders

${days('06').join('\n')}`;
const draft = draftOf('HANDOFF.md', 2000, text);
const idOf = (words: string) => draft.reading.blocks.find(({ text }) => text.includes(words))!.id;
const [rule, kim] = [idOf('Orders over'), idOf('Kim')];
const planOf = (answer: unknown) => planFromAnswer(draft, JSON.stringify(answer));
const answer = { rules: [idOf('Large refunds')], open: [idOf('Offene')] };
const sorted = resultOf(draft, planOf(answer));

describe("Claude's plan", () => {
  it('is asked for with every block, and read from among other words', () => {
    expect(proposalPrompt(draft)).toContain(`[${rule},18,"rules","stays","- Orders over $500"]`);
    const wordy = `Here it is:\n\`\`\`json\n${JSON.stringify(answer)}\n\`\`\``;
    expect(planFromAnswer(draft, wordy)).toEqual(planOf(answer));
  });

  it('sorts blocks into five sections, each under its own heading, and trims the log', () => {
    expect(sorted.text.replace(/^> .*\n\n/m, '').split(/^### 2024-06/m)[0]).toBe(`# Sales

Last updated: 2024-06-28

## Rules <!-- rules -->

### Prohibitions

- Orders over $500

### 2024-05-01

- Large refunds go through the owner first

## Open <!-- open -->

### Offene Punkte

- Angebot einholen
- Muster prüfen

## Lessons <!-- lessons -->

## State <!-- state -->

### Lieferanten

1. Kim in Busan answers within a day, and gives the best price on steel
2. Sato in Osaka

## Log <!-- log -->

`);
    expect(sorted.text).toContain('### 2024-06-28\n');
    expect(sorted.text.length).toBeLessThanOrEqual(2000);
    expect(lostLines(text, sorted)).toEqual([]);
  });

  it('brings its summaries, and marks a section that has lost blocks', () => {
    const shorten = [{ id: kim, summary: 'Kim: steel' }];
    const result = resultOf(draft, planOf({ shorten, archive: [idOf('Sato')] }));
    expect(result.text).toMatch(/1\. Kim: steel …\n\n> … more in the archive/);
    expect(lostLines(text, result)).toEqual([]);
  });

  it('cannot make a prohibition past, nor archive what it calls open', () => {
    const plan = planOf({ ...answer, log: [rule], archive: [idOf('Muster')] });
    expect(resultOf(draft, plan).text).toBe(sorted.text);
  });

  it('still holds for a file that has changed since', () => {
    const now = draftOf('HANDOFF.md', 2000, text.replace('- Muster', '- Neu\n- Muster'));
    const result = resultOf(now, planFor(now, { text, plan: planOf(answer) }));
    expect(result.text).toBe(sorted.text.replace('- Muster', '- Neu\n- Muster'));
  });

  it.each([
    ['drops a prohibition', { archive: [rule] }, /word for word/],
    ['rewords a prohibition', { shorten: [{ id: rule, summary: 'Pay late' }] }, /word for word/],
    ['adds lines', { shorten: [{ id: kim, summary: 'a\n# b' }] }, /one plain line/],
    ['adds an import', { shorten: [{ id: kim, summary: 'see @a/b.md' }] }, /one plain line/],
    ['names unknown blocks', { state: [9999] }, /not a plan/],
    ['is no plan', 'Sure!', /not a plan/],
  ])('is rejected if it %s', (_, wrong, cause) => expect(() => planOf(wrong)).toThrow(cause));
});

describe('a sorted handoff', () => {
  it('is later distilled by rule alone, and only its log leaves', () => {
    const grown = `${sorted.text}\n${days('07').join('\n').replaceAll('## ', '### ')}`;
    const { text: result, after } = distilled(grown, 2000);
    const head = (whole: string) => whole.replace(/^> .*/m, '').split('<!-- log -->')[0];
    expect(head(result)).toBe(head(sorted.text));
    expect(after).toBeLessThanOrEqual(2000);
    expect(result).toContain('### 2024-07-28');
  });

  it.each([
    ['en', sorted.text],
    ['ko', '# 영업\n\n거래처는 부산에 두 곳 있다.\n'],
    ['ja', '# 営業\n\n取引先は大阪に二社ある。\n'],
  ])("takes a desk's updates in its own sections (%s)", (_, source) => {
    const own = draftOf('HANDOFF.md', 10_000, source);
    const before = resultOf(own, { ...keepAll(own.reading), sorting: {} }).text;
    const update = { inProgress: ['A1'], lessons: ['B2'], done: ['C3'] };
    const after = updated(before, update, '2024-07-01', false);
    expect(after).toMatch(/open -->\s+- \[ \] A1[^]*lessons -->\s+- B2[^]*log -->\s+- \[x\] C3/);
    expect(after.match(/^## /gm)).toHaveLength(5);
  });

  it('keeps its date on top, also out of a list', () => {
    const own = draftOf('HANDOFF.md', 10_000, '# A\n\n- Owner: Kim\n- Last updated: 2024-01-02\n');
    const { text: result } = resultOf(own, { ...keepAll(own.reading), sorting: {} });
    expect(updated(result, {}, '2024-07-01', false)).toContain('Last updated: 2024-07-01');
  });

  it('loses no line and frees nothing that binds, however it is sorted', () => {
    const moves = fc.array(fc.tuple(fc.nat(80), fc.constantFrom(...sections)), { maxLength: 30 });
    const bound = (whole: string) =>
      readingOf(whole)
        .parts.filter(({ role, block }) => binding.has(role) && block.kind !== 'heading')
        .map(({ block }) => block.text);
    fc.assert(
      fc.property(anyHandoff, moves, ({ text: source }, pairs) => {
        const own = draftOf('HANDOFF.md', 10_000, source);
        const plan = { ...keepAll(own.reading), sorting: Object.fromEntries(pairs) };
        const result = resultOf(own, plan);
        expect(lostLines(source, result)).toEqual([]);
        expect(bound(result.text)).toEqual(expect.arrayContaining(bound(source)));
      }),
      { numRuns: 200 },
    );
  });
});

it('the preview shows a section that partly stays as such', () => {
  const plan = flipped(draft.reading, keepAll(draft.reading), kim, 'archive');
  const fateOf = (words: string) =>
    reviewOf(draft, plan).blocks.find(({ id }) => id === idOf(words))!.fate;
  expect([fateOf('Lieferanten'), fateOf('Offene')]).toEqual(['partly', 'keep']);
});
