import { t } from '@vscode/l10n';
import { keyFor, readFrontMatter } from '../../base/front-matter';
import { searchForm } from '../../base/unicode';
import { readMoment } from './dates';
import { titleOf, withLf } from './request';

/** What a request file says of itself. */
export type Progress =
  | { state: 'open'; title: string }
  /** Perhaps only half written, so the wait goes on. */
  | { state: 'unclear'; problem: string }
  | { state: 'completed'; at?: number; output?: string }
  | { state: 'declined' | 'cancelled'; reason?: string };

/** Whole words only, so that "not done" and "미완료" are never taken for done. */
const spellings = {
  completed:
    /^(?:completed?|done|finished|resolved|closed|success(?:ful)?|(?:작업|처리|검토|리뷰)?완료(?:됨|함|했습니다)?|끝|(?:作業|対応|レビュー)?完了(?:済み?|しました)?|(?:対応)?済み?|✅|✔|✓)$/,
  declined:
    /^(?:declined?|reject(?:ed)?|refused|abort(?:ed)?|failed|wontdo|(?:거절|거부|중단|실패|반려)(?:됨|함)?|辞退|却下|拒否|中止|中断|失敗|❌|✖|✗|🚫)$/,
  cancelled: /^(?:cancell?ed|withdrawn|취소됨?|キャンセル(?:済み)?|取り?消し?|取り下げ)$/,
  open: /^(?:|pending|open|new|todo|waiting|requested|active|accepted|started|doing|working|inprogress|대기중?|요청|진행중?|작업중|미완료|未着手|未完了|待機中?|依頼中|保留中?|進行中|対応中|作業中|⏳)$/,
};

export function readProgress(source: string): Progress {
  const text = withLf(source);
  const reading = readFrontMatter(text);
  if ('problem' in reading) {
    const { line, message } = reading.problem;
    return { state: 'unclear', problem: t('Line {0}: {1}', line, message) };
  }
  if (/^[\s-]*$/.test(text)) return { state: 'unclear', problem: t('The file is empty.') };

  const field = (name: string): string | undefined => {
    const value = [reading.fields[keyFor(reading.fields, name)]].flat(2)[0];
    const isScalar = ['string', 'number', 'boolean'].includes(typeof value);
    return (isScalar && String(value).trim()) || undefined;
  };
  const status = field('status') ?? '';
  const word = searchForm(status).replace(/\P{L}/gu, '') || status.replace('\uFE0F', '');
  const reason = field('reason')?.slice(0, 1000);

  if (spellings.completed.test(word)) {
    const at = readMoment(field('completed_at') ?? '');
    return { state: 'completed', at, output: field('review_output') };
  }
  if (spellings.declined.test(word)) return { state: 'declined', reason };
  if (spellings.cancelled.test(word)) return { state: 'cancelled', reason };
  if (spellings.open.test(word)) {
    return { state: 'open', title: titleOf(field('title') ?? reading.body) };
  }
  const problem = t(
    'The status "{0}" is not one of pending, completed and declined.',
    titleOf(status),
  );
  return { state: 'unclear', problem };
}
