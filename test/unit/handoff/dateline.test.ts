import { describe, expect, it } from 'vitest';
import { readingOf } from '../../../src/features/handoff/roles';
import { updated } from '../../../src/features/handoff/update';
import { distilled } from '../../support/handoffs';

const day = '2026-03-02';
const dated = (text: string) => updated(text, {}, day, false);

describe("the handoff's own date", () => {
  it.each([
    ['**Last Updated**: 2025-01-08 19:50\r\n', '**Last Updated**: 2026-03-02 19:50\r\n'],
    ['최종 업데이트: 2026년 1월 30일', '최종 업데이트: 2026년 3월 2일'],
    ['更新日：令和7年12月30日', '更新日：令和8年3月2日'],
    ['最終更新：R7.12.30', '最終更新：R8.3.2'],
    ['- **最終更新**：2025/05/03', '- **最終更新**：2026/03/02'],
    ['Last updated: Jan 8, 2025 (ends 2025-06-01)', 'Last updated: 2026-03-02 (ends 2025-06-01)'],
  ])('keeps its spelling in %j', (before, after) => expect(dated(before)).toBe(after));

  it.each([
    '# A\n\nThe memory of the desk.\n\n**Owner**: Kim\n**Last updated**: §\n\n## B\n',
    'Shop handoff\nLast updated: §\n\n- a\n',
    '# 総務\n\n作成日：2024-04-01\n更新日：§\n\n## 火災保険\n\n- 更新日：2025-03-31\n',
    '# 総務\n\n最終更新日：§\n\n## メモ\n',
    '# 총무\n\n최종 업데이트: §\n'.normalize('NFD'),
    '---\ntitle: x\nupdated: §\n---\n# A\n',
    '# 経理\n\n## 現在の状態\n- **ステータス**：稼働中\n- **最終更新**：§\n\n## 役割\n',
    '# A\n\n## Prices\n\n- Updated: 2025-03-02 (by mail)\n\nLast updated: §\n',
    '# A\n\n## 2026-02-02\n\n- b\n\n## 2026-02-01\n\n- a\n\n---\nlast updated: §',
    '# A\n\n## B\n\n- b\n\n---\n\n**Status**: fine\n**Last updated**: §\n\nAsk Kim.\n',
    '# 火災保険\n\n更新日：2025-03-31\n\n## メモ\n\n- a\n\n---\n最終更新：§\n',
  ])('is the only one that changes in %j', (text) => {
    expect(dated(text.replace('§', '2025-01-08'))).toBe(text.replace('§', day));
  });

  it.each([
    '# 総務\n\n## 火災保険\n\n- 更新日：2025年3月31日\n- 証券番号：12345\n',
    '# 총무\n\n## 도메인 계약\n\n갱신일: 2025-05-20\n',
    '# 総務\n\n■ 火災保険\n更新日：2025年3月31日\n',
    '# 総務\n\n- 火災保険\n  - 最終更新日：2025年3月31日\n',
    '# 火災保険\n\n更新日：2025年3月31日\n証券番号：12345\n',
    '# 火災保険\n\n更新日：2025年3月31日\n\n# 車検\n',
    '# 火災保険\n\n更新日：2025年3月31日\n\n証券番号：12345\n',
    '# 総務\n\n保険：東京海上\n最終更新日：2025年3月31日\n',
    '# 총무\n\n## 도메인\n\n등록처: 가비아\n\n최종 갱신일: 2025-05-20\n',
    '# 총무\n\n## 도메인\n\n등록처: 가비아\n\n---\n\n갱신일: 2025-05-20\n',
    '火災保険\n更新日：2025年3月31日\n',
    '# Shop\n\nPrice list\nLast updated: 2025-03-02\n',
    '# Shop\n\n## Current price list\n\n- Last updated: 2025-03-02\n',
    '# Shop\n\n## Price list\n\nLast updated: 2025-03-02\n',
    '# Shop\n\n## Jars\n\n- a\n\nLast updated: 2025-03-02\n\n## Wax\n\n- b\n\nLast updated: 2025-04-02\n',
    '# Shop\n\nUpdated: the lease, which runs from 2025-03-02\n',
    '# 総務\n\n更新日：2027年3月31日\n',
    '# Shop\n\nLast updated: 01/06/2026\n',
    '```\nUpdated: 2025-01-08\n```',
  ])('is not in %j', (text) => expect(dated(text)).toBe(text));

  it('stays at the foot, below new items and sections', () => {
    const text = '# A\n\n## Done\n\n- Updated: the prices\n\n---\n\nLast updated: 2025-01-08\n';
    expect(updated(text, { done: ['b'], lessons: ['c'] }, day, false)).toBe(
      `# A\n\n## Done\n\n- Updated: the prices\n- [x] b\n\n## Lessons\n\n- c\n\n---\n\nLast updated: ${day}\n`,
    );
  });

  it('is still found after a distillation', () => {
    const prices = '- A jar of the usual size costs the usual price\n'.repeat(60);
    const { text } = distilled(`# A\n\n## Jars\n\n${prices}\n---\n\nUpdated: 2025-01-08\n`, 900);
    expect(dated(text)).toContain(`Updated: ${day}`);
  });

  it('leaves a renewal date to be a fact of its section', () => {
    const { parts } = readingOf('# 総務\n\n## 火災保険\n\n- 更新日：2025年3月31日\n');
    expect(parts.at(-1)?.role).toBe('reference');
  });
});
