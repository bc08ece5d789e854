import { plainWidth } from '../../base/unicode';

export const statuses = ['open', 'doing', 'blocked', 'review', 'done', 'dropped'] as const;
export type Status = (typeof statuses)[number];

/** Most urgent first. */
export const priorities = ['urgent', 'high', 'normal', 'low'] as const;
export type Priority = (typeof priorities)[number];

/** Sets of words that boards use together, each in the order of `statuses`. Ours is first. */
const dialects: readonly (readonly string[])[] = [
  statuses,
  ['To Do', 'In Progress', 'Blocked', 'In Review', 'Done', "Won't Do"],
  ['Open', 'Doing', 'Blocked', 'Review', 'Done', 'Dropped'],
  ['todo', 'doing', 'blocked', 'review', 'done', 'dropped'],
  ['todo', 'in-progress', 'blocked', 'in-review', 'done', 'cancelled'],
  ['todo', 'in_progress', 'blocked', 'in_review', 'done', 'cancelled'],
  ['pending', 'in_progress', 'blocked', 'in_review', 'completed', 'cancelled'],
  ['TODO', 'DOING', 'BLOCKED', 'REVIEW', 'DONE', 'DROPPED'],
  ['할 일', '진행 중', '보류', '검토 중', '완료', '취소'],
  ['대기', '진행', '보류', '검토', '완료', '취소'],
  ['未着手', '進行中', '保留', 'レビュー中', '完了', '中止'],
  ['未対応', '対応中', '保留', '確認待ち', '完了', '中止'],
];

const statusByWord = indexWords<Status>(statuses, dialects, {
  open: ['new', 'ready', 'not started', '예정'],
  doing: ['wip', 'active', 'started', 'claimed', '작업 중', '作業中'],
  blocked: ['waiting', 'on hold', '차단', '막힘', 'ブロック'],
  review: ['needs review', '리뷰', 'レビュー'],
  done: ['complete', 'closed', 'finished', 'resolved', '済', '完了済み'],
  dropped: ['canceled', 'wontfix', 'rejected', '폐기', '却下'],
});

/** Like `dialects`, each in the order of `priorities`. */
const priorityDialects: readonly (readonly string[])[] = [
  ['긴급', '높음', '보통', '낮음'],
  ['긴급', '상', '중', '하'],
  ['緊急', '高', '中', '低'],
  ['最優先', '高', '中', '低'],
];

const priorityByWord = indexWords<Priority>(priorities, priorityDialects, {
  urgent: ['urgent', 'critical', 'highest', 'blocker', 'p0', '0'],
  high: ['high', 'p1', '1'],
  normal: ['normal', 'medium', 'p2', '2'],
  low: ['low', 'lowest', 'minor', 'p3', 'p4', '3', '4', '5'],
});

/** A word without its case, spacing, punctuation or emoji: `In-Review` and `in_review` are one. */
export function fold(word: string): string {
  const lower = word.toLowerCase();
  return /^[a-z]*$/.test(lower) ? lower : plainWidth(lower).replace(/[^\p{L}\p{N}]/gu, '');
}

export function statusOf(word: string): Status | undefined {
  return statusByWord.get(word) ?? statusByWord.get(fold(word));
}

export function priorityOf(word: string): Priority | undefined {
  return priorityByWord.get(word) ?? priorityByWord.get(fold(word));
}

export function isClosed({ status }: { status: string }): boolean {
  return status === 'done' || status === 'dropped';
}

/** How to write `status` in a file that now says `own`, on a board whose files say `nearby`. */
export function spellStatus(
  status: Status,
  own: string | undefined,
  nearby: readonly string[],
): string {
  const fit = (dialect: readonly string[], word: string): number =>
    Number(dialect.includes(word)) + Number(dialect.some((each) => fold(each) === fold(word)));
  const known = own !== undefined && statusOf(own) ? own : nearby.find(statusOf);
  const inLanguage = (word = ''): boolean => scriptOf(word) === scriptOf(known ?? '');
  const words = [...new Set(nearby)].filter(inLanguage);
  const score = (dialect: readonly string[]): number =>
    (own === undefined ? 0 : fit(dialect, own) * (2 * words.length + 1)) +
    words.reduce((sum, word) => sum + fit(dialect, word), 0);
  const best = dialects
    .filter(([first]) => inLanguage(first))
    .reduce((a, b) => (score(b) > score(a) ? b : a));
  const spelled = best[statuses.indexOf(status)] ?? status;

  // A board may mix its own set, such as `open` with `closed`.
  const inUse = words.filter((word) => statusOf(word) === status);
  const isMixed = own === undefined || words.some((word) => fit(best, word) > 0);
  const unlisted = inUse.find((word) => !dialects.some((dialect) => dialect.includes(word)));
  return isMixed && !inUse.includes(spelled) ? (unlisted ?? spelled) : spelled;
}

function scriptOf(word: string): 'korean' | 'japanese' | 'latin' {
  if (/\p{sc=Hangul}/u.test(word)) return 'korean';
  return /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(word) ? 'japanese' : 'latin';
}

/** How to write `priority` in a file that now says `own`. */
export function spellPriority(priority: Priority, own = ''): string | number {
  const rank = priorities.indexOf(priority);
  const translated = priorityDialects.find((dialect) => dialect.includes(plainWidth(own)))?.[rank];
  if (translated) return translated;
  if (/^\d$/.test(own)) return rank;
  if (/^p\d$/i.test(own)) return `${own.charAt(0)}${rank}`;
  const word = priority === 'normal' && own !== '' && fold(own) !== 'urgent' ? 'medium' : priority;
  return /^[A-Z]/.test(own) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}

/** Each word as it is written, which spares folding it, and folded. */
function indexWords<Meaning extends string>(
  meanings: readonly Meaning[],
  sets: readonly (readonly string[])[],
  others: Record<Meaning, string[]>,
): Map<string, Meaning> {
  const index = new Map<string, Meaning>();
  for (const [at, meaning] of meanings.entries()) {
    for (const word of [...others[meaning], ...sets.flatMap((set) => set[at] ?? [])]) {
      index.set(word, meaning).set(fold(word), meaning);
    }
  }
  return index;
}
