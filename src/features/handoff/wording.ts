import { anyOf, closing } from './patterns';

/*
 * What the words of a handoff say, in English, Korean and Japanese. Where a phrase is in doubt it
 * counts as a prohibition or as live: a wrong guess then costs room, and never a rule.
 */

export type Topic =
  | 'prohibition'
  /** Finished work that the writer wants remembered item by item. */
  | 'shipped'
  | 'lesson'
  | 'caution'
  | 'open'
  | 'current'
  | 'decision'
  | 'finished';

export type Language = 'en' | 'ko' | 'ja';

const forbiddingTitle = anyOf(
  /\b(?:prohibit\w*|forbidden|never|do not|don['’]?ts?|must not|off.limits|red lines|to avoid|not allowed)\b/,
  /금지|금기|지 ?말|지 않을 것|면 안|禁止|厳禁|禁則|いけない|ないこと|ダメなこと|べからず|NG ?(?:事項|行動|集|リスト)|[⛔🚫]/u,
);

/** The first that fits wins, so "Current status: 90% complete" is current and not finished. */
const topics: [Topic, RegExp][] = [
  [
    'shipped',
    anyOf(
      /\b(?:do not|don['’]t|never) (?:re-?do|repeat (?:these|them)|do again)/,
      /다시 하지|재작업 ?금지|중복 ?(?:작업 ?)?금지|やり直さない|再(?:実施|作業|実行)(?:しない|不要|禁止)/,
    ),
  ],
  ['prohibition', anyOf(forbiddingTitle, /\b(?:guardrails|hard rules)\b|절대|絶対/)],
  [
    'lesson',
    /\b(?:lessons?|learnings?|learned)\b|교훈|배운|하는 실수|教訓|学び|学んだ|反省|よくある(?:ミス|失敗)/i,
  ],
  [
    'caution',
    anyOf(
      /\b(?:known (?:issue|risk|bug|limitation|problem)s?|gotchas?|pitfalls?|caveats?|warnings?|restrictions|important)\b/,
      /주의|유의|함정|알려진|지시(?: ?사항|$)|필독|먼저 읽|注意|留意|落とし穴|既知|ハマり|指示(?:事項|$)|必読|(?:最初|はじめ)に読|申し送り事項/,
    ),
  ],
  [
    'open',
    anyOf(
      /\b(?:to-?dos?|in.progress|next (?:steps?|actions?|tasks?|up)|open (?:items?|tasks?|questions?|issues?)|pending|waiting|upcoming|follow.ups|action items?|blocked|blockers?|unresolved|unfinished|incomplete|not (?:yet )?done|remaining)\b|^\W{0,12}(?:next|open|doing|outstanding)\W{0,12}$/,
      /진행 ?중|할 ?(?:일|것)|하고 있는|남은|남아 ?있는|챙길|대기|보류|미완료|미해결|미처리|미결|안 끝난|끝나지 않은|확인 ?필요|예정|다음 ?(?:단계|작업|액션)/,
      /進行中|作業中|対応中|次の(?:アクション|ステップ|タスク|作業)|やる(?:べき)?こと|懸案|残(?:り|タスク|作業|課題)|未(?:完了|対応|解決|着手|処理)|待ち|保留|アクティブ|取り組んでいる|要(?:確認|対応)|予定|宿題/,
    ),
  ],
  [
    'current',
    anyOf(
      /\b(?:current\w*|status|next|active|now|start here|continuation|recommended|root cause|backlog|future work|executive summary|context|overview)\b/,
      /현재|지금|현황|상태|다음|향후|개요|現在|現状|状況|状態|ステータス|次回|今後|概要/,
    ),
  ],
  [
    'decision',
    anyOf(
      /\b(?:decisions?|decided|rules?|polic(?:y|ies)|conventions?|constraints?|principles?|agreed|scope|boundar(?:y|ies)|protected)\b/,
      /결정|확정|규칙|원칙|정책|방침|합의|기준|決定|確定|ルール|規則|方針|原則|合意|規約/,
    ),
  ],
];

const pastWord =
  /\b(?:done|completed|finished|resolved|fixed|shipped|delivered|closed|history|historical|changelog|log|journal|accomplish\w+|superseded|archived?|previous|past|earlier)\b|\blogs\b(?<=\w logs)|완료|해결|이력|기록|일지|로그|이전|지난|과거|完了|済み|解決|履歴|記録|日誌|日報|ログ|実績|過去|以前/gi;
const filler =
  /\b(?:what|was|were|we|has|been|work|tasks?|items?|issues?|changes?|recent(?:ly)?|already|this|last|today|week|sessions?|activity|daily|progress|and|in)\b|작업|업무|항목|사항|내역|내용|최근|이번|오늘|세션|변경|이슈|진행|처리|[된한됨일것]|作業|業務|タスク|項目|事項|最近|今回|本日|セッション|変更|更新|対応|課題|内容|した|こと|の/gi;
const endsAsDone =
  /(?:[:：(（[【—–✅]|\s-)\W{0,3}(?:done|completed|resolved|완료|完了)\P{L}{0,16}$/iu;

/** What a heading or a lead-in says of the blocks below it. */
export function topicOf(title: string): Topic | undefined {
  const text = title.slice(0, 300);
  const [topic] = topics.find(([, pattern]) => pattern.test(text)) ?? [];
  return topic ?? (saysOnlyFinished(text) || endsAsDone.test(text) ? 'finished' : undefined);
}

/** Whether a heading says that what is below it is not to be done. "Hard rules" only binds. */
export function forbidsWhatFollows(title: string): boolean {
  return forbiddingTitle.test(title);
}

/** One word that is not known makes it another subject: "Definition of done", "Past due", 顧客記録. */
function saysOnlyFinished(title: string): boolean {
  const [name = ''] = title.split(/[:：(（—–]|\s-\s/, 1);
  const rest = name.replace(pastWord, '');
  return rest !== name && !/\p{L}/u.test(rest.replace(filler, ''));
}

const doneMark = /^\s*(?:(?:[-*+]|\d+[.)])\s+|[・•ㆍ]\s*)?(?:\[[xX✓]\]|[✅☑✔]|~~)/u;
const ticked = /^\s*(?:(?:[-*+]|\d+[.)])\s+|[・•ㆍ]\s*)?(?:\[[xX✓]\]|☑|~~[^~]+~~\W*$)/u;
const lessonLabel =
  /^[\s>*+・•ㆍ-]*(?:lesson(?: learned)?|mistake|교훈|실수|教訓|学び|反省)\**\s?[:：]/i;

export function isMarkedDone(text: string): boolean {
  return doneMark.test(text);
}

/** Whether it is finished for certain. A ✅ also marks a goal or a good example, and `~~$5~~ $6` is a correction. */
export function isTicked(text: string): boolean {
  return ticked.test(text);
}

export function isLabelledLesson(text: string): boolean {
  return lessonLabel.test(text);
}

const standingOrder = anyOf(
  /^\W{0,12}(?:always |from now on\b|remember[ :,]|important\W{0,2}:)/,
  /반드시|앞으로는|(?:이제|다음)부터|기억해|[[【]중요[\]】]|必ず(?!しも)|今後は|これからは|次回からは|覚えておいて|[[【]重要[\]】]/,
  // The written imperative: a verb in its plain form, and then こと or 것.
  closing(/[うくぐすつぬぶむる](?<!という)こと|할 ?것/),
);

/** Whether a note says what to do every time, as "Always ask before a refund" does. */
export function isStandingOrder(text: string): boolean {
  return standingOrder.test(text) && !isMarkedDone(text);
}

const round =
  /^\P{L}{0,6}(?:(?:round|session|iteration|cycle|run|update|entry|라운드|세션|ラウンド|セッション)\W{0,3}\d|[제第]? ?\d+ ?(?:회차|回目?(?!\p{L})))/iu;
const period = /^\P{L}{0,6}(?:(?:day|week|sprint)\W{0,3}\d|第?\d+ ?(?:일차|주차|日目|週))/iu;

/** What the number in a heading counts, if that is known. */
export function unitOf(title: string): 'round' | 'period' | undefined {
  if (round.test(title)) return 'round';
  return period.test(title) ? 'period' : undefined;
}

/** The language in which Desks adds its own few words to a handoff. */
export function languageOf(source: string): Language {
  const text = source.slice(0, 4000).normalize();
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const [korean, japanese] = [count(/[가-힣]/g), count(/[ぁ-ヿ一-鿿]/g)];
  if (Math.max(korean, japanese) * 10 <= count(/[a-z]/gi)) return 'en';
  return korean >= japanese ? 'ko' : 'ja';
}

/** These follow the language of the file, and not that of the editor. */
export const phrases = {
  en: {
    updated: 'Last updated',
    prohibition: 'Prohibitions',
    open: 'In progress',
    finished: 'Done',
    lesson: 'Lessons',
    never: 'Never: ',
    sections: { rules: 'Rules', open: 'Open', lessons: 'Lessons', state: 'State', log: 'Log' },
    cutRows: 'more rows, not shown here',
    cutSection: 'more in the archive',
    index: 'Older detail, and lines that end in "…", are in full in the archive',
  },
  ko: {
    updated: '최종 업데이트',
    prohibition: '금지 사항',
    open: '진행 중',
    finished: '완료된 작업',
    lesson: '교훈',
    never: '금지: ',
    sections: { rules: '규칙', open: '진행 중', lessons: '교훈', state: '현재 상태', log: '기록' },
    cutRows: '일부 행 생략',
    cutSection: '나머지는 아카이브에',
    index: '지난 내용과 "…"로 끝나는 줄의 원문은 아카이브에 있습니다',
  },
  ja: {
    updated: '最終更新',
    prohibition: '禁止事項',
    open: '進行中',
    finished: '完了した作業',
    lesson: '教訓',
    never: '禁止：',
    sections: {
      rules: 'ルール',
      open: '進行中',
      lessons: '教訓',
      state: '現在の状態',
      log: '記録',
    },
    cutRows: '一部の行は省略',
    cutSection: '残りはアーカイブに',
    index: '過去の詳細と「…」で終わる行の全文はアーカイブにあります',
  },
} satisfies Record<Language, object>;
