import { anyOf, closing, opening } from './patterns';
import { isMarkedDone } from './wording';

/* How English, Korean and Japanese say that a matter is open: for certain, or as a story might too. */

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

/** In an old entry, later days have mostly overtaken these. */
const mayBeOpen = anyOf(
  /\b(?:(?<!was |were )waiting (?:for|on|to)|awaiting|no (?:reply|answer|response)(?! was)|(?:not|n['’]t)(?: \w{1,20}){0,4} yet|yet to|(?<!not |n['’]t |no )needs? (?:to|\w{2,20}ing)|(?:is|are) (?:pending|outstanding)|still|owes?|fixme|in progress|postponed|deadline|due (?:by|on)|next (?:week|month)|tomorrow|tb[cd])\b/,
  /\bha(?:ve|s)(?: not|n['’]t) /,
  opening(
    /(?:follow up|chase|remind|ask|call|ring|send|book|pay|buy|renew|check|confirm|find out|have to|got to)\b/,
  ),
  /대기 ?중(?!이던)|기다리(?:는 중|고 있)|아직|[어아여해내려줘봐]야 ?[함한합됨돼할]|까지는? .{0,12}(?:제출|회신|납부)|내일|다음 ?[주달]|나중에|답변? ?없|[할길] 것/,
  closing(
    /필요(?:함|합니다)?|요망|바람|예정(?:임|입니다)?|(?: |진행|확인|협의)중|대기|보류|미정|미룸|못 ?함|[하내받리기]기/,
  ),
  /待ち(?!だった|時間|合わせ)|待って(?:い[るま]|る)|明日|来[週月]|までに(?!.{0,40}た)|返[事信]が?な[しい]|まだ(?!ら)|未(?:回答|入金|回収|着|定)|期限|忘れず|[るすうく]こと(?![がをもはでリ])|なければ|なきゃ|ないと(?:いけ|。|$)/,
  closing(/(?:必要|予定|[応認整討業頼渉査]中|保留|延期)(?:です|あり|がある)?/),
);

export function isMarkedOpen(text: string): boolean {
  return openMark.test(text) || (openWords.test(text) && !isMarkedDone(text));
}

/** Whether a note tells of a matter that was open when it was written. */
export function soundsOpen(text: string): boolean {
  return mayBeOpen.test(text);
}
