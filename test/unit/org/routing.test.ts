import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeDraft } from '../../../src/features/org/draft';
import { Rivalry } from '../../../src/features/org/routing/overlap';
import { Router } from '../../../src/features/org/routing/router';
import { templateDrafts } from '../../../src/features/org/templates/teams';
import type { Language } from '../../../src/features/org/templates/wording';

const routerIn = (language: Language) =>
  new Router(
    templateDrafts('org', language).map((draft) => ({
      name: draft.name,
      description: describeDraft(draft, language),
    })),
  );

describe('a request reaches its desk, with the words that led there', () => {
  test.each<[Language, string, string, string]>([
    ['en', 'Get me a quote from another supplier', 'sourcing', 'suppliers'],
    ['en', 'We are invoicing late', 'finance', 'invoices'],
    ['en', 'deploy the fix', 'platform', 'deployment'],
    ['en', 'ask legal', 'legal', 'legal'],
    ['en', 'check the newsl', 'content', 'newsletters'],
    ['ko', '업체에서 견적을 받아 주세요', 'sourcing', '견적'],
    ['ko', '이번달광고비가얼마야', 'growth', '광고'],
    ['ko', '계약을 검토해줘', 'legal', '계약서'],
    ['ko', 'SEO는 어때?', 'growth', 'SEO'],
    ['ko', '서버가 죽었어요'.normalize('NFD'), 'platform', '서버'],
    ['ja', '仕入先から見積りを取ってください', 'sourcing', '見積もり'],
    ['ja', '来週のブログ記事を書いて', 'content', '記事'],
    ['ja', 'この契約を確認して', 'legal', '契約書'],
    ['ja', 'ｻｰﾊﾞが落ちた', 'platform', 'サーバー'],
  ])('%s: %s', (language, request, name, word) => {
    const [best] = routerIn(language).rank(request);
    expect(best).toMatchObject({ name, words: expect.arrayContaining([word]) });
  });
});

test.each<[Language, string]>([
  ['en', 'please send this work to the desk'],
  ['ko', '이 업무를 데스크로 보내세요'],
  ['ja', 'この仕事をデスクに送ってください'],
])('the words that every description has match nothing: %s', (language, request) => {
  expect(routerIn(language).rank(request)).toEqual([]);
});

test('a desk is not ranked for work that its description sends elsewhere', () => {
  const router = new Router([
    { name: 'care', description: 'Complaints. Do not use for refunds.' },
    { name: 'money', description: 'Invoices and refunds.' },
  ]);
  expect(router.rank('a refund').map(({ name }) => name)).toEqual(['money']);
});

describe('what a desk does not do draws no work to it, and what it does still does', () => {
  const takes = (description: string, request: string) =>
    new Router([{ name: 'x', description }]).rank(request).length > 0;

  test.each([
    ['Answers complaints. Never handles refunds.', 'complaints', 'refunds'],
    ["Answers complaints, but doesn't touch refunds, tax or payroll.", 'complaints', 'payroll'],
    ['Complaints, not refunds', 'complaints', 'refunds'],
    ['Complaints. Refunds are not its job.', 'complaints', 'refunds'],
    ['Takes complaints and is not responsible for refunds', 'complaints', 'refunds'],
    ['Complaints (no refunds) and reviews of parcels', 'parcels', 'refunds'],
    ['All mail except invoices', 'mail', 'invoices'],
    ['Use when parcels are late, not for refunds', 'parcels', 'refunds'],
    ['Complaints. Refunds go to finance instead.', 'complaints', 'refunds'],
    ['Do not use for:\n- refunds\n- tax\nTakes complaints.', 'complaints', 'tax'],
    ['Parcels. Example: "A late parcel". Do NOT use for refunds.', 'parcels', 'refunds'],
    ['광고를 운영합니다. 환불은 다루지 않음.', '광고', '환불'],
    ['광고를 운영하고 환불은 하지 않습니다', '광고', '환불'],
    ['환불은 하지 않고 광고를 맡습니다', '광고', '환불'],
    ['광고 운영. 환불은 담당이 아닙니다.', '광고', '환불'],
    ['광고 운영 (환불 제외)', '광고', '환불'],
    ['광고 운영. 환불은 안 합니다.', '광고', '환불'],
    ['広告を運用します。返金は扱いません。', '広告', '返金'],
    ['広告を運用し、返金は行わない', '広告', '返金'],
    ['返金は扱わず、広告を運用する', '広告', '返金'],
    ['広告の運用（返金は対象外）', '広告', '返金'],
  ])('%j', (description, done, notDone) => {
    expect([takes(description, done), takes(description, notDone)]).toEqual([true, false]);
  });

  test.each([
    ['Use when the site does not load', 'load'],
    ['Chases customers who have not paid invoices', 'invoices'],
    ['Not only refunds, but also tax', 'refunds'],
    ['Builds no-code shops', 'shops'],
    ['결제가 되지 않는 주문을 조사합니다', '결제'],
    ['ログインできない顧客を案内する', 'ログイン'],
  ])('a negation that describes the work is kept: %s', (description, request) => {
    expect(takes(description, request)).toBe(true);
  });

  test('a description of nothing but denials draws nothing', () => {
    expect(takes('Never handles refunds.', 'refunds')).toBe(false);
  });
});

test.each([
  ['ギフトシールの制作', 'シールを注文したい', true],
  ['ネイルシールの制作', 'シールを注文したい', true],
  ['シールの制作', 'ネイルシールを注文したい', true],
  ['ギフトラッピングの手配', 'ラッピングをお願い', true],
  ['シールの制作', 'メールを注文したい', false],
  ['カタログの制作', 'ログを注文したい', false],
])('a word inside a katakana compound: %s, %s', (description, request, isFound) => {
  expect(new Router([{ name: 'x', description }]).rank(request).length > 0).toBe(isFound);
});

test('for any text, the scores lie between 0 and 1, best first', () => {
  const router = routerIn('ja');
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('契約', 'SEO ', 'pla', '광고'),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const scores = router.rank(pieces.join('')).map(({ score }) => score);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      expect(scores.every((score) => score > 0 && score <= 1)).toBe(true);
    }),
  );
});

describe('overlap', () => {
  const compete = (...pairs: [string, string][]) =>
    new Rivalry(pairs.map(([name, description]) => ({ name, description }))).overlaps().length > 0;

  test.each([
    [
      'Writes blog posts and SEO articles for the website',
      'Creates SEO blog articles and newsletters',
    ],
    ['고객 문의와 환불 요청을 처리합니다', '환불, 교환 등 고객문의에 응대하는 에이전트'],
    ['顧客からの問い合わせと返金に対応する', '返金や交換など、顧客の問合せを担当します'],
    ['ネイルシールとギフトラッピング', 'シールとラッピング'],
  ])('is found between "%s" and "%s"', (one, other) => {
    expect(compete(['alpha', one], ['beta', other])).toBe(true);
  });

  test.each([
    [
      'care',
      'Complaints. Never does refunds, invoices or tax.',
      'money',
      'Refunds, invoices and tax',
    ],
    ['ads', '광고. 환불과 세금 신고는 맡지 않음.', 'blog', '블로그. 환불과 세금 신고는 맡지 않음.'],
    ['writer', 'Writes and reviews blog posts', 'tester', 'Writes and reviews unit tests'],
    [
      'python-mcp',
      'Builds MCP protocol servers in Python',
      'ruby-mcp',
      'Builds MCP protocol servers in Ruby',
    ],
  ])('is not found where a request tells them apart: %s', (a, one, b, other) => {
    expect(compete([a, one], [b, other])).toBe(false);
  });

  test('a thousand copies give one finding each, not one for each pair', () => {
    const desks = Array.from({ length: 1000 }, (_, n) => ({
      name: `desk-${n}`,
      description: 'Refunds, returns and complaints',
    }));
    expect(new Rivalry(desks).overlaps()).toHaveLength(1000);
  });
});
