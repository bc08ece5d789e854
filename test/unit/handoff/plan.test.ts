import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { draftOf } from '../../../src/features/handoff/distill';
import { readingOf } from '../../../src/features/handoff/roles';
import { plainOf } from '../../../src/features/handoff/size';
import { anyHandoff, distilled, longHandoff, lostLines } from '../../support/handoffs';

const detail = (name: string) =>
  `- ${name}: ${'compared quotes and filed the invoices, '.repeat(6)}`;
const days = (month: string) =>
  Array.from({ length: 28 }, (_, at) => `2026-${month}-${String(at + 1).padStart(2, '0')}`);
const log = (titles: string[]) =>
  titles
    .map((title) => `## ${title}\n\n${detail(`${title} a`)}\n${detail(`${title} b`)}\n\n`)
    .join('');
const crowded = (text: string) => distilled(`# Sales\n\n${log(days('06'))}${text}\n`, 2500);

describe('the mistakes of simple rules', () => {
  it.each([
    '## Current status: 90% complete',
    '## 請求ルール（確認済み）',
    '## 출시 범위 (2026-03-02 확정)',
  ])('"%s" is live', (heading) => {
    const section = `${heading}\n\n${detail('First')}\n${detail('Second')}`;
    expect(crowded(section).text).toContain(section);
  });

  it('a prohibition stays, wherever it stands', () => {
    const rule = '- 완료 메일을 받아도 입금 전에는 발송 금지';
    const { text } = crowded(`## 완료된 작업\n\n${rule}\n${days('01').map(detail).join('\n')}`);
    expect(text).toContain(`## 완료된 작업\n\n${rule}`);
    expect(text).not.toContain('2026-01-01');
  });

  it('an open item stays in a months-old section, under its date', () => {
    const { text } = crowded(`## 2025-11-04\n\n${detail('Old')}\n- [ ] 見積もりの返事待ち`);
    expect(text).toContain('## 2025-11-04\n\n- [ ] 見積もりの返事待ち');
  });

  it('what must not be redone keeps a line for each item', () => {
    const names = days('02').slice(0, 15);
    const { text, after } = crowded(`## Shipped (do not redo)\n\n${names.map(detail).join('\n')}`);
    for (const name of names) expect(text).toContain(`- ${name}: compared quotes`);
    expect(after).toBeLessThanOrEqual(2500);
  });

  it('a # line in a code fence is no heading', () => {
    const fence = '```sh\n# Build\nmake\n# Done\nmake clean\n```';
    const section = `## Next steps\n\n${fence}\n\n- Call the bank`;
    expect(crowded(section).text).toContain(section);
  });

  it('the newest entries stay, whichever way a log runs and with no dates', () => {
    const rounds = Array.from({ length: 21 }, (_, at) => `Round ${at + 1}`);
    const mixed = [...days('03').toReversed(), ...days('04'), ...days('01'), ...rounds];
    const { text } = distilled(`# Sales\n\n${log(mixed)}`, 3000);
    for (const newest of ['2026-04-28', 'Round 21']) expect(text).toContain(detail(`${newest} b`));
    for (const old of ['2026-03-28', '2026-01-28', 'Round 2'])
      expect(text).not.toContain(`## ${old}\n`);
  });
});

describe('distilling by rule', () => {
  it.each(['en', 'ko', 'ja'] as const)('brings 2,000 lines (%s) within the budget', (language) => {
    const { text, head, buriedItem, buriedRule } = longHandoff(language);
    const result = distilled(text);
    expect(result.after).toBeLessThanOrEqual(10_000);
    expect(lostLines(text, result)).toEqual([]);
    for (const line of [...head.split('\n'), buriedItem, buriedRule, '## 2026-06-27']) {
      expect(result.text).toContain(line);
    }
    expect(result.text).toMatch(/\]\(HANDOFF\.archive\.\d{4}-\d\d-\d\d\.md\)/);
  });

  it.each([
    '- Use vendor A, never vendor B',
    "- Don't email customers at night",
    '- Do\u00A0not\u00A0pay in cash',
    '- No refunds without the owner',
    '- 가격은 임의로 바꾸지 말 것',
    '- 고객에게 직접 연락하면 안 됨',
    '- 고객에게 직접 연락하면 안 됨'.normalize('NFD'),
    '- 本番DBは触らない',
    '- 주말에는 문자 보내지 않기',
    '- 사진 없이는 교환 접수 불가',
    '- 개인 계좌로 환불 X',
    '- 領収書のない経費は精算しません',
    '- 旧口座は使用しないよう注意',
    '- 前払いには応じない。',
    '- 現金での立替は避ける',
    '- Always ask the owner before a refund',
    '- VIP 고객은 반드시 대표님이 응대',
    '- 月末の振込は必ず前日までに予約する',
    '- 今後、離れの鍵は帳場の金庫で保管すること。',
    '- 열쇠는 금고에 보관할 것',
    '- 송장 재출력 → 보류',
    '・請求書の再発行：未対応',
    '- 📌 The warehouse code is 4471',
    '- 미결: 세금계산서 재발행',
    '・要対応：リースの解約',
    '・反省：手数料を二重計上した',
    '- 이제부터 환불은 새 계좌에서 나간다',
    '- TODO: renew the licence',
    '<!-- pin -->\n\n```\nssh backup\n```',
    '| Item | State |\n|---|---|\n| Lease | pending |',
    '@desks/LESSONS.md',
  ])('keeps %j in an old entry', (block) => {
    expect(crowded(`## 2020-01-01\n\n${block}`).text).toContain(block);
  });

  it.each([
    '- 特に問題はありません',
    '- 荷物は届いていません',
    '- 来週には届くとのこと。',
    '- 鍵が金庫にあることを確認した。',
    '- 절대적인 문의량은 줄었음',
    '- 배송 불가 지역 목록 정리',
  ])('lets %j leave an old entry', (line) =>
    expect(crowded(`## 2020-01-01\n\n${line}`).text).not.toContain(line),
  );

  it.each(['Next steps', '앞으로 할 것', '확인 필요', '今後の予定', '要確認'])(
    'keeps each item under "%s", also below a label',
    (heading) => {
      const section = `## ${heading}\n\n**A:**\n\n${detail('a')}\n\n**B:**\n\n${detail('b')}`;
      const { parts } = draftOf('HANDOFF.md', 500, section).reading;
      const items = parts.filter(({ block }) => block.kind === 'item');
      expect(items.map(({ role }) => role)).toEqual(['open', 'open']);
    },
  );

  it.each([
    ['Korean', (month: number, day: number) => `${month}월 ${day}일`],
    ['slashed', (month: number, day: number) => `${month}/${day} (Mon)`],
    ['Reiwa', (month: number, day: number) => `令和${month > 1 ? 8 : 9}年${month}月${day}日`],
  ])('takes January for the newest of a log with %s dates that passes New Year', (_, date) => {
    const titles = [11, 12, 1].flatMap((month) => [1, 8, 15, 22].map((day) => date(month, day)));
    for (const order of [titles, titles.toReversed()]) {
      const { text } = distilled(`# Sales\n\n${log(order)}`, 1500);
      expect(text).toContain(detail(`${date(1, 22)} b`));
      expect(text).not.toContain(detail(`${date(12, 22)} b`));
    }
  });

  it.each([
    ['a wide space', '##\u3000次のアクション', '-\u3000'],
    ['a no-break space', '##\u00A0Next steps', '-\u00A0'],
    ['no space, and a middle dot', '##次のアクション', '・'],
  ])('reads a heading and its items typed with %s', (_, heading, bullet) => {
    const { parts } = draftOf('H.md', 500, `${heading}\n${bullet}見積\n${bullet}撮影\n`).reading;
    expect(parts.map(({ role, block }) => `${role} ${block.kind}`)).toEqual([
      'open heading',
      'open item',
      'open item',
    ]);
  });

  it.each([
    ['bold dates', (day: string) => `**${day}**\n\n${detail(day)}`],
    ['bold dates and prose', (day: string) => `**${day}**\n\n${detail('Work').slice(2)}`],
    ['bracketed dates', (day: string) => `【${day}】\n・${detail(day).slice(2)}`],
  ])('keeps the newest days of a log that is headed by %s', (_, entry) => {
    for (const order of [days('05'), days('05').toReversed()]) {
      const { text } = distilled(`# Sales\n\n${order.map(entry).join('\n\n')}\n`, 1500);
      expect(text).toContain(entry('2026-05-28'));
      expect(text).not.toContain('2026-05-10');
    }
  });

  it.each([
    ['CRLF and a BOM', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['CR line ends', (text: string) => text.replaceAll('\n', '\r')],
  ])('gives the same result with %s, saved the same way', (_, saved) => {
    const { text } = longHandoff('ja');
    expect(distilled(saved(text)).text).toBe(saved(distilled(text).text));
  });

  it.each(['ko', 'ja'] as const)('gives the same result and sizes in NFD (%s)', (language) => {
    const { text, buriedRule } = longHandoff(language);
    const { text: clean, before, after } = distilled(text);
    const result = distilled(text.normalize('NFD'));
    expect(result.text.normalize()).toBe(clean);
    expect(result).toMatchObject({ before, after, padding: 0 });
    expect(result.text).toContain(buriedRule.normalize('NFD'));
  });

  it.each([
    ['CR line ends', (text: string) => text.replaceAll('\n', '\r')],
    ['some spaces at line ends', (text: string) => text.replace(/^## .*$/gm, '$& ')],
    [
      'some words in NFD',
      (text: string) => text.replace(/^- .* 8999번.*/gm, (line) => line.normalize('NFD')),
    ],
  ])('gives the same result with %s', (_, saved) => {
    const text = `---\ntitle: x\n---\n${longHandoff('ko').text}`;
    const result = distilled(saved(text));
    expect(plainOf(result.text)).toBe(distilled(text).text);
    expect(result.padding).toBe(0);
  });

  it('reads a file full of spaces at line ends like a clean one, and tells what room they take', () => {
    const saved = (text: string) => text.replaceAll('\n', `${' '.repeat(30)}\n`);
    const { text } = longHandoff('ko');
    const understood = (whole: string) =>
      readingOf(whole).parts.map(({ role, floor, short }) => [role, floor, short]);
    expect(understood(saved(text))).toEqual(understood(text));
    const { after, padding, text: result } = distilled(saved(text));
    expect(after).toSatisfy((size: number) => size > 7000 && size <= 10_000);
    expect(padding).toBe(after - plainOf(result).length);
  });

  it('ends a table that has lost rows with one row that says so, however often it is cut', () => {
    const rows = Array.from({ length: 200 }, (_, at) => `| Order ${at} | Busan |\n`).join('');
    let text = `# Sales\n\n## Done\n\n| Name | City |\n|---|---|\n${rows}`;
    for (const budget of [3000, 1500]) {
      ({ text } = distilled(text, budget));
      expect(text).toMatch(/199 \| Busan \|\n\| … more rows, not shown here .*\|\n$/);
      expect(text.match(/more rows/g)).toHaveLength(1);
      expect(text.length).toBeLessThanOrEqual(budget);
    }
  });

  it('cuts long prose down to the sentence that forbids, word for word', () => {
    const story = 'We talked the order over at length. '.repeat(20);
    const { text } = crowded(`## 2020-01-01\n\n${story}Never pay\nbefore delivery. ${story}`);
    expect(text).toContain('Never pay\nbefore delivery.');
    expect(text).not.toContain(story);
  });

  it('keeps lessons whole, however old', () => {
    const section = `## Lessons\n\n${days('01').slice(0, 12).map(detail).join('\n')}`;
    expect(crowded(section).text).toContain(section);
  });

  it('tells when what must stay is over the budget, and keeps it', () => {
    const rules = days('01').map(
      (day) => `- Never ship the lot of ${day} ${'to anyone '.repeat(10)}`,
    );
    const result = crowded(rules.join('\n'));
    expect(result.least).toBeGreaterThan(2500);
    expect(result.text).toContain(rules.join('\n'));
    expect(distilled(result.text, 2500).text).toBe(result.text);
  });

  it('refuses a handoff with a merge conflict, naming the line', () => {
    expect(() => distilled('# A\r\n<<<<<<< HEAD\r\na\r\n=======\r\nb\r\n>>>>>>> x\r\n')).toThrow(
      /merge conflict at line 2/,
    );
  });

  it('keeps its guarantees for any handoff', () => {
    fc.assert(
      fc.property(anyHandoff, fc.integer({ min: 500, max: 4000 }), ({ text, mustStay }, budget) => {
        const result = distilled(text, budget);
        expect(lostLines(text, result)).toEqual([]);
        for (const line of mustStay) expect(result.text).toContain(line);
        expect(result.after).toBeLessThanOrEqual(result.before);
        expect(distilled(result.text, budget).text).toBe(result.text);
      }),
      { numRuns: 200 },
    );
  });
});

describe('only what is known to be past leaves by rule', () => {
  const numbered = (title: string) =>
    Array.from({ length: 8 }, (_, at) => `${title} ${at + 1}\n\n${detail('Work')}`).join('\n\n');

  it.each([
    ...['Offene Punkte', 'Tareas pendientes', '손볼 곳', 'Suppliers', 'Definition of done'],
    ...['Past due invoices', 'Not completed', '완료 조건', '해결 방법', '顧客記録', '完了条件'],
    ...['Prices (2020-03-02)', '2020-03-02: remaining work before the launch', '2099-01-01'],
  ])('the section "%s" stays whole, though the budget is missed', (heading) => {
    const section = `## ${heading}\n\n${'abcdefghijkl'.split('').map(detail).join('\n')}`;
    const { text, after } = crowded(section);
    expect(text).toContain(section);
    expect(after).toBeGreaterThan(2500);
    expect(text).toContain(detail('2026-06-28 b'));
    expect(text).not.toContain('2026-06-27 a');
  });

  it.each([
    ['priorities', numbered('## Priority')],
    ['tasks in another language', numbered('## Aufgabe')],
    ['the weeks of a plan', `## Launch\n\n${numbered('### Week')}`],
    ['a few dated items', `## Fristen\n\n${days('01').slice(0, 9).map(detail).join('\n')}`],
    ['goals with a ✅', '## Goals\n\n- ✅ Every order ships in a day'],
    ['a correction', '## Prices\n\n- ~~$5~~ $6 a piece'],
    ['the plans of an old day, if no later day has any', '## 2020-01-01\n\n### Next\n\n- Call Kim'],
  ])('%s stay', (_, section) => expect(crowded(section).text).toContain(section));

  it.each(['What was done', 'Phase 1 (done)', '✅ Completed tasks', '작업 이력', '対応済み'])(
    'the section "%s" loses its oldest items',
    (heading) => {
      const { text } = distilled(
        `# A\n\n## ${heading}\n\n${days('01').map(detail).join('\n')}`,
        1500,
      );
      expect(text).toContain('2026-01-28');
      expect(text).not.toContain('2026-01-01');
    },
  );

  it('the plans of an old day leave once a later day has its own', () => {
    const entries = days('01').map((day) => `## ${day}\n\n### Next\n\n${detail(day)}\n\n`);
    const { text, after } = distilled(`# A\n\n${entries.join('')}`, 1500);
    expect(after).toBeLessThanOrEqual(1500);
    expect(text).toContain(detail('2026-01-28'));
  });
});
