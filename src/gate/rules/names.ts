import type { Kind } from '../action';
import { wordSet } from '../shell/options';

/* What the name of a script or a task says that it does. */

/** Korean and Japanese put the verb last, so 발송비 (the cost of sending) does not count. */
const sign = (english: RegExp, verbs: string): RegExp =>
  new RegExp(`${english.source}|(${verbs})(하기|처리|실행|자동화|する|処理|実行|自動化)?( |$)`);

/** Each is matched against the name's words, with a space between them. */
const signs: [Kind, RegExp][] = [
  ['push', /\bpush\b/],
  ['publish', sign(/\b(publish|release)\b/, '게시|발행|投稿')],
  ['deploy', sign(/\bdeploy\b/, '배포|デプロイ')],
  ['payment', sign(/^(pay|refund|place orders?)\b/, '송금|환불|발주|送金|返金|振込|発注')],
  [
    'send',
    sign(
      /\b(upload|send|resend|auto post|post (to|blog|article))\b|^tweet\b/,
      '업로드|발송|전송|アップロード|送信|配信',
    ),
  ],
];
/** In any place, these words tell of a trial or of paperwork. */
const harmless = wordSet(`test tests spec check lint build notes dry preview verify validate status
  local pre log docs 양식 준비 목록 내역 통계 집계 확인 조회 분석 테스트 準備 一覧 履歴 集計 確認 分析 テスト`);
/** After one of these, the sign is a noun: `prepare_upload.py`. */
const beforeNoun = /\b(prepare|prep|make|generate|gen|draft|analy[sz]e|list|get|for|press) $/;
/** `refund_report.py` is about refunds, though `send_report.py` sends. */
const onlyAbout =
  /^(pay|refund|tweet|release|push) .*\b(report|summary|stats|rates?|analysis|ideas|calendar|slips?)$/;

/** For names such as `deploy.sh`, `release:prod` and `메일_발송.py`. */
export function kindByName(name: string): Kind | undefined {
  const words = wordsOf(name.replace(/\.(py|sh|[cm]?[jt]s|rb|ps1|bat)$/i, ''));
  const phrase = words.join(' ');
  const isHarmless = onlyAbout.test(phrase) || words.some((word) => harmless.has(word));
  if (isHarmless && !words.includes('and')) return undefined;
  return signs.find(([, pattern]) => {
    const at = phrase.search(pattern);
    return at >= 0 && !beforeNoun.test(phrase.slice(0, at));
  })?.[0];
}

/** The lower-case words of a name in any of the usual spellings. */
export function wordsOf(name: string): string[] {
  return name
    .normalize()
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u);
}
