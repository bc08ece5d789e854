import fc from 'fast-check';
import { draftOf, resultOf, summaryOf } from '../../src/features/handoff/distill';
import { planByRule } from '../../src/features/handoff/plan';

/** What the plan by rule makes of a handoff. */
export function distilled(text: string, budget = 10_000) {
  const draft = draftOf('HANDOFF.md', budget, text);
  const result = resultOf(draft, planByRule(draft.reading, draft.index));
  return { ...result, ...summaryOf(draft, result) };
}

/** The lines of `text` that are neither in the result nor bound for the archive. */
export function lostLines(text: string, result: { text: string; leaving: string }) {
  const lines = (whole: string) =>
    whole
      .replace('\uFEFF', '')
      .split(/\r?\n/)
      .filter((line) => line.trim());
  const left = new Map<string, number>();
  for (const line of lines(`${result.text}\n${result.leaving}`))
    left.set(line, (left.get(line) ?? 0) + 1);
  return lines(text).filter((line) => left.set(line, (left.get(line) ?? 0) - 1).get(line)! < 0);
}

const languages = {
  en: {
    head: '# Sourcing handoff\n\n**Last Updated**: 2026-06-27\n\n## Current status: 90% complete\n\nThe autumn range is chosen. Two suppliers still owe samples.\n\n## Next steps\n\n- Compare the Busan and Osaka quotes\n- [ ] Book the photo shoot\n\n## Prohibitions\n\n- Orders over $500 without the owner\n\n## Launch scope (decided 2025-03-02)\n\n- Kitchenware only, 40 products\n\n## Lessons\n\n- 2024-11-02: a sample that is fine says little about the lot, so have the third carton opened at the warehouse before the balance is paid, and keep the photographs with the order for any claim',
    done: '## What was done',
    goods: ['steel tumblers', 'oak boards', 'linen aprons', 'glass jars', 'bamboo trays'],
    work: (goods: string, n: number) => [
      `Collected ${2 + (n % 4)} quotes for ${goods}; the lowest was $${3 + (n % 9)} a piece`,
      `Inspected lot ${n} of ${goods} and found ${n % 5} with scratches, which the supplier replaced`,
      `Sent the ${goods} photographs and measurements to the content desk (ticket ${n})`,
    ],
    buriedRule: '- Never ship before payment, even after the completion mail',
    buriedItem: '- [ ] Waiting for the quote from Daehan',
  },
  ko: {
    head: '# 소싱 인수인계\n\n최종 업데이트: 2026년 6월 27일\n\n## 진행 현황\n\n가을 상품 구성은 끝났고, 공급사 두 곳의 샘플이 남았다.\n\n## 다음에 할 일\n\n- 부산과 오사카 견적 비교\n- [ ] 촬영 일정 잡기\n\n## 금지 사항\n\n- 대표 승인 없는 50만 원 초과 발주\n\n## 출시 범위 (2025-03-02 확정)\n\n- 주방용품 40종만 취급\n\n## 교훈\n\n- 2024-11-02: 샘플이 멀쩡해도 본 물량은 다를 수 있다. 잔금을 치르기 전에 창고에서 세 번째 상자를 열어 보고, 클레임에 대비해 사진을 발주서와 함께 보관해 두는 편이 안전하다',
    done: '## 완료된 작업',
    goods: ['스텐 텀블러', '원목 도마', '린넨 앞치마', '유리 밀폐용기', '대나무 쟁반'],
    work: (goods: string, n: number) => [
      `${goods} 견적 ${2 + (n % 4)}건 수집, 최저가는 개당 ${3 + (n % 9)}천 원`,
      `${goods} ${n}번 로트 검수, 흠집 ${n % 5}개는 공급사가 교환해 줌`,
      `${goods} 사진과 치수를 콘텐츠 데스크에 전달 (티켓 ${n})`,
    ],
    buriedRule: '- 완료 메일을 받아도 입금 전에는 발송 금지',
    buriedItem: '- [ ] 대한상사 견적 회신 기다리는 중',
  },
  ja: {
    head: '# 仕入れ 引き継ぎ\n\n最終更新：2026/06/27\n\n## 現在の状態\n\n秋の品ぞろえは決定。仕入れ先二社のサンプルがまだ届いていない状態。\n\n## 次のアクション\n\n- 釜山と大阪の見積もりを比べる\n- [ ] 撮影の日程を決める\n\n## 禁止事項\n\n- 代表の承認がない5万円超の発注\n\n## 請求ルール（確認済み）\n\n- 月末締め、翌月末払い\n\n## 教訓\n\n- 2024-11-02: サンプルが良くても本ロットは違うことがある。残金を払う前に倉庫で三箱目を開けてもらい、クレームに備えて写真を発注書と一緒に保管しておくと安全だった',
    done: '## 完了済みタスク',
    goods: ['ステンレスタンブラー', '木のまな板', 'リネンのエプロン', 'ガラス容器', '竹のトレー'],
    work: (goods: string, n: number) => [
      `${goods}の見積もりを${2 + (n % 4)}件集めた。最安は1個${3 + (n % 9)}百円`,
      `${goods}のロット${n}を検品。傷もの${n % 5}個は仕入れ先が交換した`,
      `${goods}の写真と寸法をコンテンツ担当に渡した（チケット${n}）`,
    ],
    buriedRule: '- 完了メールが来ても入金前に発送してはいけない',
    buriedItem: '- [ ] 見積もりの返事待ち',
  },
};

/** A handoff that has grown for years, with a rule and an open item buried in its old part. */
export function longHandoff(language: keyof typeof languages, lineCount = 2000) {
  const { head, done, goods, work, buriedRule, buriedItem } = languages[language];
  const workOn = (n: number) => work(goods[n % goods.length]!, n).map((line) => `- ${line}`);
  const lines = [...head.split('\n'), '', done, '', buriedRule];
  for (let n = 1; n <= lineCount / 20; n++) lines.push(workOn(n)[1]!.replace('- ', '- [x] '));
  for (let age = 0; lines.length < lineCount; age++) {
    const day = new Date(Date.UTC(2026, 5, 27 - age)).toISOString().slice(0, 10);
    lines.push('', `## ${day}`, '', ...workOn(9000 - age), ...(age === 200 ? [buriedItem] : []));
  }
  return { text: `${lines.join('\n')}\n`, head, buriedRule, buriedItem };
}

const prose = 'The supplier sent **new** prices and `lot 7` photographs. ';
/** `§` becomes a number, so that each line can be told from the rest. */
const freeBlocks = [
  ...['# Notes §', '## 2026-03-0§', '## Round §', '### Detail §', 'Setext §\n---', '---'],
  ...['## Done', '## 現在の状態', '## Lessons', '## Next steps', '## 금지 사항', '## Known issues'],
  ...[
    '- [x] paid §',
    `- ${prose.repeat(5)}§`,
    `${prose.repeat(8)}§`,
    '견적 § 받음 🎯',
    '**Notes §:**',
  ],
  ...['1. one §\n2. two\n   - inner\n3. three', '- outer §\n  1. a\n  2. b', '  - indented §'],
  ...['```sh\n# Build §\n\n- [ ] no item\n```', '> quoted §\n> more', '<!-- note § -->'],
  ...['| a | b |\n|---|---|\n| § | 2 |\n| 3 | 4 |', '<details>\n\n- hidden §\n\n</details>\n'],
  ...[
    '・見積もり §\n・納期 §',
    '##メモ §',
    '**3/§**',
    '3월 §일',
    'Mar § (late)',
    'Sep § rain\n- wet §',
    '【2026/3/§】',
    '- still waiting for §',
    '-\u3000全角 §',
  ],
  `- loose §\n\n  ${prose.repeat(3)}`,
];
const bindingBlocks = [
  '- Never pay § early',
  '- § 발송 금지',
  '- [ ] 返事待ち §',
  '📌 Code §',
  '・§ は使用禁止',
  '- old\n  - [ ] call §',
];

/** Any mix of Markdown, saved in any way, with the lines that a distillation must keep. */
export const anyHandoff = fc
  .record({
    blocks: fc.array(
      fc.tuple(
        fc.oneof(
          { weight: 8, arbitrary: fc.constantFrom(...freeBlocks) },
          { weight: 1, arbitrary: fc.constantFrom(...bindingBlocks) },
        ),
        fc.constantFrom('\n\n', '\n\n', '\n \n\n', '\n'),
      ),
      { minLength: 1, maxLength: 80, size: 'max' },
    ),
    lead: fc.constantFrom('', '\uFEFF', '\n\n', '---\ntitle: x\n---\n'),
    eol: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ blocks, lead, eol }) => {
    const filled = blocks.map(([block], at) => block.replaceAll('§', String(at)));
    const text = lead + filled.map((block, at) => block + blocks[at]![1]).join('');
    const mustStay = filled
      .filter((_, at) => bindingBlocks.includes(blocks[at]![0]))
      .map((block) => block.split('\n').at(-1)!);
    return { text: text.replaceAll('\n', eol), mustStay };
  });
