import { anyOf, closing, inTurn, opening } from './patterns';

/* How English, Korean and Japanese plainly forbid. */

const doNot = /(?:do not|don['’]?t)\s/;
const cannot = /(?:can ?not|can['’]?t|may not)\s/;
/** What is not done at will: "the lids don't fit" gives no order. */
const noState =
  /(?!(?:\w{1,12}ly |yet |even |always )?(?:seem|appear|look|know|think|believe|understand|remember|recall|see|hear|tell|find|reach|reproduce|like|mind|care|want|need|have|exist|fit|match|differ|owe|matter|agree|add up|work|fail|apply|contain|get|wait)\b)/;

const order = anyOf(doNot, /never(?! \w+(?:[^s]s|ed)\b)\s|avoid\s/);

const english = anyOf(
  opening(order),
  inTurn(/\b(?:please|pls|so)\s/, order),
  /\b(?:must(?: not| never|n['’]?t)|(?:should|shall) (?:not|never)|shouldn['’]?t|forbidden|prohibited|banned|(?:not|\w{2,3}n['’]t) (?:allowed|permitted)|under no (?:circumstances?|conditions?)|on no account|off.limits)\b/,
  /^\W{0,12}no \w+[^.\n]{0,80} (?:without|unless|until|before|after|allowed|on \w+days?)\b/,
  /\b(?:(?:is|are) (?:not|never) to be|(?:nobody|no.one) (?:is to|may|should|must|is allowed))\b/,
);

const korean = anyOf(
  /금지|엄금|절대(?![적값량])|지 ?(?:말|마(?![가-힣])|마[라세십요셈])|[면서]는? ?안 ?[되된됨돼됩]/,
  /지 않(?:는다|을 것|기(?! ?때문)|도록|아야)|(?<![가-힣])안(?: [가-힣]{1,3}|[하받쓰])기로|(?:허용|허락)(?:[되하]지 않| ?안 ?[되된됨돼됩함])/,
  /삼[가갈](?:[하해세]| ?[주바것]|$)|(?:자제|지양|(?<![가-힣])피)(?:해 ?주[세십]|하세요|하십시오|할 ?것)|(?:중단|중지)(?:할 ?것|하세요|해 ?주세요)/,
  /[가-힣] ?[X×❌][.!*]{0,3}$/u,
  closing(
    /불가(?:능?(?:함|합니다|해요|하다)|능|입니다|임)?|(?:자제|지양)(?: ?(?:바람|요망|부탁))?|노노|ㄴㄴ|그만(?:할 ?것|하세요)?/,
    /(?<![불편미제])안 ?(?:됩니다|돼요|된다|받습니다|받아요|합니다|한다)|(?:받|팔|쓰|주|보내|(?<!필요|충분|정확|가능|발생)하)지 않습니다/,
  ),
);

const japanese = anyOf(
  /禁止|厳禁|禁物|タブー|ご法度|禁ず|べからず|べきで(?:は)?(?:ない|ありません)|絶対に|(?:[てで]は|ちゃ|じゃ)(?:いけ|なら|なり|だめ|ダメ|駄目)|(?:口外|他言)無用/,
  /(?<!間違い|問題[がは]?)ない(?:こと(?!を確認|が[わ分判])|で(?:ください|下さい|ほしい|欲しい|おく|くれ)|ように?(?:する|して(?:くだ|下)|注意|お願い|気を))/,
  /(?:ご遠慮|お控え|おやめ|(?:控え|避け|やめ|止め)て)(?:ください|下さい|願い|ほしい)|お断り(?:して(?:い|お)|します|する)|ない方針/,
  closing(
    /ないで(?:ね|よ)?|ないように?|(?:不可|(?<![a-z])NG|ダメ|だめ|駄目)(?:です|だ|とする)?[ねよ]?|(?:控え|避け|やめ)(?:る(?:こと)?|てね?|ましょう|よう)/,
    /[しじわらさかげけめえせばまたべ](?<!変わら|[わ分]から|[つ付]か|届か|動か|見え)ない/,
    /(?<!あり|[てで]い|でき|ござい|かり|れ|すみ)ません/,
    // A bare な also muses, as in 売れるな, so it counts after an object or 勝手に.
    /(?:を|勝手に|[にはで](?=[触送出使入載書渡]))[^\s。、]{1,8}[るすうくぐつむぶ]な/,
  ),
);

const forbids = anyOf(english, korean, japanese, /[⛔🚫]/u);
const shouts = /\b(?:NEVER|DO NOT|DON['’]T)\b/;

/** In a short note these are orders. In long prose they mostly describe: "the files do not exist". */
const forbidsInNote = anyOf(
  /(?<!\b(?:can|will|would|is|are|was)\s)\bnever\s(?!\w+(?:[^s]s|ed)\b)/,
  inTurn(/(?:,|\band|\bbut) /, doNot),
  inTurn(/\b(?:says?|said|remember|just|then|we) ["“']?/, doNot, noState),
  inTurn(
    opening(/(?:for|on|in|at|if|when|with|during|after|before|until|unless) [^.,\n]{1,60} /),
    /(?<!\b(?:i|they|you|that|which|who) )/,
    doNot,
    noState,
  ),
  inTurn(/\b(?:we|you|staff) /, cannot, noState),
  inTurn(cannot, /be (?:used|shared|sold|given|sent|combined|refunded|posted|changed)\b/),
  /\b(?:(?:asked|told|tells?)(?: \w{1,20}){0,2}|says?|said|remember|sure|careful|agreed) (?:not|never) to\b|\bnot (?:ok|okay) to\b/,
  /\bwe no longer (?!have|need|see|get)|\bonly \w{1,20}(?: \w{1,20})? (?:may|is allowed to)\b/,
  opening(
    /(?:stop|quit) \w{2,20}ing\b|refrain from|(?:stay|keep) away from|steer clear|hold off\b|hands off\b/,
    /leave [^.\n]{1,40} (?:alone|untouched)\b/,
    /let['’]?s (?:not|never)\b/,
    /no (?:\w{1,20} ){1,3}(?:above|over|below|under) [$£€]?\d/,
  ),
);

export function isProhibition(source: string, isShortNote: boolean): boolean {
  // Prose is wrapped anywhere, so a line's start is no sentence's start unless an item begins.
  const text = source.replace(/(?<=[a-z,`])[ \t]*\r?\n[ \t>]*(?=[a-z`])/g, ' ');
  return forbids.test(text) || shouts.test(text) || (isShortNote && forbidsInNote.test(text));
}
