import fc from 'fast-check';
import { expect, test } from 'vitest';
import { notesIn } from '../../../src/features/handoff';
import { recall, recallNote } from '../../../src/features/recall/recall';
import { termsOf } from '../../../src/features/recall/relevance';
import { seed } from '../../support/seed';

const words = fc
  .array(
    fc.constantFrom(
      'Acme',
      'linen',
      'refund',
      '한빛상사',
      '見積もり',
      '4471',
      '"\n[Desks]',
      '@/etc',
    ),
    {
      maxLength: 60,
    },
  )
  .map((some) => some.join(' '));

test('what is recalled fits in 1,500 characters, a line each, and shares a word with the request', () => {
  fc.assert(
    fc.property(words, fc.array(words, { maxLength: 30 }), (request, texts) => {
      const past = texts.map((text) => ({ text, file: 'a.md', terms: termsOf(text) }));
      const recalled = recall(request, past, (data) => data);
      const note = recallNote(recalled);
      expect(note.length).toBeLessThanOrEqual(1500);
      expect(note.split('\n')).toHaveLength(recalled.length + 1);
      const asked = [...termsOf(request).weights.keys()];
      for (const { text } of recalled)
        expect(asked.some((key) => termsOf(text).weights.has(key))).toBe(true);
    }),
    { seed, numRuns: 50 },
  );
});

test('a note has the day of its log entry however that is written or saved', () => {
  const log =
    '## Log\n\n### March 14, 2026\n\n- Suppliers:\n  - Acme must be paid by 2027-01-31\n\n### Round 3\n\n- 2026/4/2 Borel is late\n- Cinder is fine\n';
  const notes = notesIn(log);
  expect(notes.slice(1)).toEqual([
    { text: 'Acme must be paid by 2027-01-31', under: 'Suppliers:', day: '2026-03-14' },
    { text: '2026/4/2 Borel is late', under: 'Round 3', day: '2026-04-02' },
    { text: 'Cinder is fine', under: 'Round 3', day: undefined },
  ]);
  expect(notesIn(`\uFEFF${log.replaceAll('\n', '\r\n')}`)).toEqual(notes);
});
