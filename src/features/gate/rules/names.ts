import type { Kind } from '../action';
import { wordSet } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';

/* What the name of a script, a task or a subcommand says that it does. */

/** Korean and Japanese put the verb last, so 발송비 (the cost of sending) does not count. */
const sign = (english: string, verbs: string): RegExp =>
  new RegExp(`${english}|(${verbs})(하기|처리|실행|자동화|する|処理|実行|自動化)?(?= |$)`, 'g');

const people = 'customers?|clients?|suppliers?|vendors?|subscribers?|users|members|leads|team|all';
const networks = 'instagram|insta|facebook|twitter|x|threads|linkedin|tiktok|blog|slack|discord';
/** What a cleaning step deletes, and nobody misses. */
const litter = 'duplicates?|dupes|empty|blank|columns?|cols|temp|tmp|caches?|background';

/** Each is matched against the name's words, with a space between them. */
const signs: [Kind, RegExp][] = [
  ['push', /\bpush\b/g],
  [
    'publish',
    sign(
      String.raw`\b((un)?publish|release|(update|set|change) (prices?|listings?))\b`,
      '게시|발행|상품 ?등록|가격 ?(변경|수정)|投稿|出品|商品 ?登録|価格 ?(変更|更新)',
    ),
  ],
  ['deploy', sign(String.raw`\bdeploy\b`, '배포|デプロイ')],
  [
    'payment',
    sign(
      String.raw`^(pay|refund|charge|(place|cancel) (orders?|subscriptions?))\b|\b(orders?|payments?|subscriptions?) (refund|cancel)$`,
      '송금|이체|환불|발주|주문 ?취소|送金|返金|振込|発注|注文 ?(キャンセル|取消)',
    ),
  ],
  [
    'send',
    sign(
      String.raw`\b(upload|send(e?mails?|sms)?|resend|broadcast|auto post|post (to|blog|article))\b|^tweet\b|\b(e?mail|notify|text|sms|invite|remind|reply( to)?) (${people})\b|\b(${networks}) post$`,
      '업로드|발송|전송|アップロード|送信|配信',
    ),
  ],
  [
    'delete',
    sign(
      String.raw`(?<!(${litter}) )\b(delete|purge|wipe|destroy|flush|db (drop|reset)|drop (db|database|tables?)|reset (db|database)|migrate (fresh|reset))\b(?! (${litter})\b)`,
      '(?<!(중복|배경|重複|背景) ?)(삭제|削除)',
    ),
  ],
];

/* A word takes a sign back only by where it stands: `deploy_status` looks, `send_order_status` sends. */

/** A trial of the thing: `test_upload`, `deploy:dry`. */
const isTryout = /^(tests?|spec)\b|\bdry run\b|\b(tests?|spec|dry|local|checker|validator)$/;
const records =
  'report|summary|stats|rates?|analysis|ideas|calendar|slips?|stubs?|notes|policy|history|status|logs?|list';
const tools = 'calc|calculator|generator|estimator|simulator|parser|viewer|tracker|analy[sz]er';
/** `refund_report.py` is about refunds, though `send_report.py` sends. */
const onlyAbout = new RegExp(
  String.raw`^(pay|refund|charge|tweet|release|push) .*\b(${records}|${tools})$|^deploy (logs?|history|list|notes)$|^upload template$`,
);
/** Just before a sign, these make it a noun: `prepare_upload.py`. */
const beforeNoun =
  /(\b(prepare|prep|generate|gen|analy[sz]e|get|fetch|describe|for|press|pre)|^(\d+ )?(make|draft|list|download|count|show|help|log)) $/;
/** At the start, these examine the sign that follows or ends the name: `validate_product_upload.py`. */
const examines = /^(\d+ )?(check|lint|verify|validate|preview|status) /;
/** What is built for a release or an upload, whereas `build:deploy` builds and then deploys. */
const isBuiltForIt =
  /\bbuild (release\b|\w+ (csv|files?|list|sheet|form|package|bundle|image|zip|manifest)$)/;
/** As all that follows a sign, these ask after it: `deploy:check`. */
const asksAfter = /^ (check|lint|verify|validate|preview|status|build)$/;
/** Korean and Japanese put what a name is about last: 발송_내역 is a record, 내역_발송 sends one. */
const paperwork =
  /양식|준비|목록|내역|통계|집계|확인|조회|분석|계산|테스트|準備|一覧|履歴|集計|確認|分析|計算|テスト/;

/** For names such as `deploy.sh`, `release:prod` and `메일_발송.py`. */
export function kindByName(name: string): Kind | undefined {
  const clauses = wordsOf(name.replace(/\.(py|sh|[cm]?[jt]s|rb|ps1|bat)$/i, ''))
    .join(' ')
    .split(/ (?:and|then|및|후) /)
    .filter((clause) => ![isTryout, onlyAbout, isBuiltForIt].some((form) => form.test(clause)));
  return signs.find(([, pattern]) =>
    clauses.some((clause) =>
      [...clause.matchAll(pattern)].some(({ 0: word, index }) =>
        isVerb(clause.slice(0, index), word, clause.slice(index + word.length)),
      ),
    ),
  )?.[0];
}

function isVerb(before: string, word: string, after: string): boolean {
  if (beforeNoun.test(before) || (/[^ -~]/.test(word) && paperwork.test(after))) return false;
  if (examines.test(before) && (after === '' || before.replace(examines, '') === '')) return false;
  // A status or a list is just what gets sent or deleted.
  const takesAnyObject = /^(send|resend|delete|purge|wipe)$/.test(word);
  return takesAnyObject || !asksAfter.test(after);
}

/** Whether a script is named as a test or a build, whose code may hold anything. */
export function isTrial(name: string): boolean {
  return wordsOf(name).some((word) => /^(tests?|spec|build|lint)$/.test(word));
}

/** Their operands are text, files or packages, so `grep deploy` and `pip install resend` say nothing. */
const takesNames = wordSet(`echo printf cat bat head tail less grep egrep rg ag sed awk jq yq tr cut
  sort uniq wc diff ls cd pushd tree find fd du stat file basename dirname realpath mkdir rmdir touch
  cp mv rm rimraf trash rsync ln tee chmod tar zip unzip open code test [ which type command man say
  export read local unset pgrep pkill killall tmux screen pip pip3 pipx conda brew apt apt-get go
  pytest jest vitest tsc eslint prettier ruff black mypy make just task rake mise invoke ssh desks`);

/** The plain words with which arguments begin, such as `orders refund` or `db:drop`. */
export function subcommandOf({ program, args, isWrapper }: Invocation): string {
  if (isWrapper || takesNames.has(program)) return '';
  const words = args.slice(0, 3);
  const end = words.findIndex((word) => !/^[a-z][\w:-]*$/.test(word));
  return (end < 0 ? words : words.slice(0, end)).join(' ');
}

/** The lower-case words of a name in any of the usual spellings. */
export function wordsOf(name: string): string[] {
  return name
    .normalize()
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u);
}
