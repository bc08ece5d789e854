import { describe, expect, it } from 'vitest';
import { readingOf } from '../../../src/features/handoff/roles';
import { distilled } from '../../support/handoffs';

const work = (at: number) =>
  `- Packed batch N${at}N and took it to the post office before the afternoon van\n- Answered the messages of N${at}N, mostly about delivery times and scents\n`;

/** 120 days from 6 September, each under `style` with its date filled in. */
function entries(style: string): string[] {
  return Array.from({ length: 120 }, (_, at) => {
    const date = new Date(Date.UTC(2024, 8, 6 + at));
    const [weekday, dd, name, year] = date.toUTCString().split(/,? /);
    const month = date.getUTCMonth() + 1;
    const fields: Record<string, unknown> = {
      W: weekday,
      K: '일월화수목금토'[date.getUTCDay()],
      N: name,
      Y: year,
      y: Number(year) - 2000,
      r: Number(year) - 2018,
      M: String(month).padStart(2, '0'),
      m: month,
      D: dd,
      d: Number(dd),
    };
    return `${style.replace(/%(.)/g, (_, key: string) => String(fields[key]))}\n${work(at)}`;
  });
}

function expectNewestToStay(head: string, days: string[], gap = '\n') {
  for (const order of [days, days.toReversed()]) {
    const { text, after } = distilled(`# Shop\n\n${head}\n${gap}${order.join(gap)}`, 5000);
    const kept = new Set([...text.matchAll(/N(\d+)N/g)].map(([, at]) => Number(at)));
    expect(after).toBeLessThanOrEqual(5000);
    expect(text).toContain(days.at(-1));
    expect(Math.min(...kept)).toBe(days.length - kept.size);
  }
}

describe('the newest days of a log stay, whichever way it runs', () => {
  it.each([
    ...['%W, %N %d', '%d %N', '%W %d %N', '%dth of %N', '%d-%N-%Y', 'Notes for %N %d'],
    ...['%N %d: cleared the refunds', '%N %d (invoice of 2024-01-01)'],
    ...['%m.%d', '%d.%m.', '%M-%D', '%m.%d (%K)', '%m.%d packing', '%W %d/%m', '%d일'],
    ...['%D/%M/%Y', '%m/%d/%Y', '%D-%M-%Y', '%d.%m.%Y', '%D/%M/%y', '%m/%d/%y', '%y.%M.%D'],
    ...['R%r.%m.%d', '%Y%M%D', '%y년 %m월 %d일'],
  ])('under headings like "%s"', (style) => {
    expectNewestToStay('## Work log', entries(`### ${style}`));
  });

  describe.each(['■ 업무 일지', '업무 일지', '## 메모', '## 업무 일지'])('below "%s"', (head) => {
    it.each(['%m월 %d일', '%Y-%M-%D', '%m/%d(%K) 맑음'])('under plain lines like "%s"', (style) => {
      expectNewestToStay(head, entries(style));
    });
  });

  it.each(['%m월 %d일', '**%N %d**', '【%m月%d日】'])('under "%s" with no blank lines', (style) => {
    expectNewestToStay('■ 업무 일지', entries(style), '');
  });

  it('in a diary with no bullets', () => {
    const days = entries('%m월 %d일').map((day) => day.replaceAll('- ', ''));
    expectNewestToStay('업무 일지', days);
  });

  it('in a list of day-first dates', () => {
    const items = entries('- %D/%M/%Y:').map((day) => day.replace(/\n-/g, ''));
    expectNewestToStay('## Done', items, '');
  });
});

describe('what is no day of a log', () => {
  it.each(['Craft fair, 5 Dec', 'Prices (March 2026)', '3.1 Packing', 'Why 3 may break'])(
    'is the section "%s"',
    (title) => expect(readingOf(`# Shop\n\n## ${title}\n\n- a\n`).parts[2]?.role).toBe('reference'),
  );

  it('is one of a few sections on events', () => {
    const { parts } = readingOf('# Shop\n\n## Fair, 5 Dec\n\n- a\n\n## Market, 9 Dec\n\n- b\n');
    expect(parts.map(({ role }) => role)).not.toContain('log');
  });

  it('is a date that ends a wrapped sentence', () => {
    const rule = '- Never ship before\n2026-09-06';
    expect(readingOf(`${rule}\n- b\n`).blocks[0]?.text).toBe(rule);
  });
});
