import { anyOf } from './patterns';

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

/** The first that fits wins, so "Current status: 90% complete" is current and not finished. */
const topics: [Topic, RegExp][] = [
  [
    'shipped',
    anyOf(
      /\b(?:do not|don['’]t|never) (?:re-?do|repeat (?:these|them)|do again)/,
      /다시 하지|재작업 ?금지|중복 ?(?:작업 ?)?금지|やり直さない|再(?:実施|作業|実行)(?:しない|不要|禁止)/,
    ),
  ],
  [
    'prohibition',
    anyOf(
      /\b(?:prohibit\w*|forbidden|never|do not|don['’]?ts?|must not|off.limits|guardrails|red lines|hard rules|to avoid|not allowed)\b/,
      /금지|금기|절대|지 ?말|지 않을 것|면 안|禁止|厳禁|禁則|いけない|ないこと|ダメなこと|べからず|絶対|NG ?(?:事項|行動|集|リスト)|[⛔🚫]/u,
    ),
  ],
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
    'finished',
    /^\W{0,12}(?:historical|previous|past|old|earlier)\b|^\P{L}{0,12}(?:이전|지난|과거|過去|以前)/iu,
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
  [
    'finished',
    anyOf(
      /\b(?:done|completed?|finished|resolved|resolution|fixed|shipped|delivered|closed|history|changelog|(?:work|session|activity|daily|progress) logs?|journal|accomplish\w+|superseded|archived?|attempted)\b|^\W{0,12}logs?\W{0,12}$/,
      /완료|해결|이력|기록|일지|로그$|完了|済み|解決|履歴|記録|日誌|日報|ログ$|実績/,
    ),
  ],
];

/** What a heading or a lead-in says of the blocks below it. */
export function topicOf(title: string): Topic | undefined {
  const text = title.slice(0, 300);
  return topics.find(([, pattern]) => pattern.test(text))?.[0];
}

const doneMark = /^\s*(?:(?:[-*+]|\d+[.)])\s+|[・•ㆍ]\s*)?(?:\[[xX✓]\]|[✅☑✔]|~~)/u;
const doneLabel =
  /^[\s>*+-]*\*\*[^*]{0,120}(?:\b(?:done|completed?|shipped|fixed|resolved)\b|(?<!미)완료|(?<!未)完了)/i;

const lessonLabel =
  /^[\s>*+・•ㆍ-]*(?:lesson(?: learned)?|mistake|교훈|실수|教訓|学び|反省)\**\s?[:：]/i;

export function isMarkedDone(text: string): boolean {
  return doneMark.test(text);
}

/** Whether a block opens with a bold label such as "**Step 2 done.**". */
export function isLabelledDone(text: string): boolean {
  return doneLabel.test(text);
}

export function isLabelledLesson(text: string): boolean {
  return lessonLabel.test(text);
}

const standingOrder = anyOf(
  /^\W{0,12}(?:always |from now on\b|remember[ :,]|important\W{0,2}:)/,
  /반드시|앞으로는|(?:이제|다음)부터|기억해|[[【]중요[\]】]|必ず(?!しも)|今後は|これからは|次回からは|覚えておいて|[[【]重要[\]】]/,
);

/** Whether a note says what to do every time, as "Always ask before a refund" does. */
export function isStandingOrder(text: string): boolean {
  return standingOrder.test(text) && !isMarkedDone(text);
}

const decidesOrWarns = anyOf(
  /\b(?:decided|decision|agreed|approved|note:|careful|beware)/,
  /결정|합의|기로 [함했]|주의|決定|合意|ことに(?:した|する|なった)|とする。?$|注意/,
  /[★☆※⚠❗‼]/u,
);

/** Whether a note sounds like a decision or a warning. */
export function soundsNotable(text: string): boolean {
  return decidesOrWarns.test(text);
}

const serials =
  /\b(?:round|session|sprint|iteration|cycle|run|update|entry)\b|회차|\d차|라운드|세션|回|ラウンド|セッション|日目/i;
const rounds = anyOf(serials, /\b(?:day|week)\b|주차|週/);
const notRounds = /step|phase|option|approach|part|issue|단계|방안|ステップ|手順|案/i;

/** Whether `count` headings that differ by a number, like this one, are a history. */
export function countsRounds(title: string, count: number): boolean {
  return rounds.test(title) ? count >= 2 : count >= 6 && !notRounds.test(title);
}

/** Whether the number in a heading may start again from 1, as that of a day or a week does. */
export function mayRestart(title: string): boolean {
  return !serials.test(title);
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
    cutRows: '一部の行は省略',
    cutSection: '残りはアーカイブに',
    index: '過去の詳細と「…」で終わる行の全文はアーカイブにあります',
  },
} satisfies Record<Language, Record<string, string>>;
