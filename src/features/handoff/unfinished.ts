import { anyOf, closing } from './patterns';
import { isMarkedDone } from './wording';

/* How English, Korean and Japanese mark a matter as open. */

const openMark = anyOf(
  /^[ \t>]*(?:(?:[-*+]|\d+[.)])\s+|[・•ㆍ]\s*)?(?:\[[ \u3000~/]?\](?!\()|[☐□⬜⏳🚧]|\**(?:todo|wip|pending|blocked|waiting|open|next|미결|미해결|보류|할 ?일|要対応|要確認|未対応|保留)\**[:：])/u,
  /\|\s*(?:\[ \]|[☐⬜⏳🚧]|(?:to ?do|open|pending|in progress|blocked|진행 ?중|대기|미완료|進行中|未着手|未対応|対応中)\s*\|)/u,
  /[(（[【](?:todo|pending|in progress|wip|진행 ?중|대기 ?중?|미완료|미해결|進行中|未対応|未完了|未着手|保留中?)[)）\]】]/,
  /[:：→] ?(?:보류|미완료|미해결|미처리|未対応|未完了|未着手|保留中?)$/,
);

/** The same without a box or a label: a note that opens with a task, or ends in its state. */
const openWords = anyOf(
  /(?:^[^\p{L}`]{0,24}|ㆍ ?|[:：일日)] )(?:to-?do\b(?! lists?| comments?)|(?:to do|reminder|follow.up|open question)\*{0,2}:|still (?:needs?|have|has) to\b)/u,
  /(?:[:,(→—–]|\s-) ?(?:still )?(?:pending|outstanding|unpaid|unresolved|on hold|tb[cd]|to.?do|not (?:done|sent|paid) yet)[.)*]{0,3}$|\bstill (?:open|pending|outstanding|unpaid)[.)*]{0,3}$/,
  /[(（[【](?:미완?|미처리|보류|대기|未済?|未完|未処理|[^\s)）\]】]{0,4}待ち|要(?:対応|確認|返信|連絡))[)）\]】]/,
  closing(
    /(?:처리|확인|회신|답변|연락|검토|결제|환불) ?(?:필요함?|요망|대기(?: ?중)?)|미(?:완료?|처리|해결|입금|발송|회신|정산)|[-–—] ?보류/,
    /(?<![重必主概不需摘])要(?:返信|返答|回答|連絡|対応|確認|検討|フォロー|折り?返し)|未(?:対応|完了|処理|着手|返信|回答|入金|送付|発送|払い)(?:です)?/,
  ),
);

export function isMarkedOpen(text: string): boolean {
  return openMark.test(text) || (openWords.test(text) && !isMarkedDone(text));
}
