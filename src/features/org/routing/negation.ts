/*
 * What a desk does not do must not draw work to it. This goes by grammar: an English negation covers
 * the words after it, and a Korean or Japanese one ends its clause and covers the words before it.
 */

const englishNegation =
  /\b(?:not(?! only| just)|no|never|cannot|neither|nor|except|excluding|instead(?! of))\b(?!-)|n['’]t\b/i;
const finalNegation =
  /(?:지[는도]? ?[않못마말]|(?:^| )[안못] |아[니닙님닌]|없|제외|금지)[가-힣]*(?: 것)?$|(?<!ければ..)(?:ない(?:で|こと)?|ません|ず|(?:対象|担当|範囲|以)外|除[くき]|禁止)(?:です|ください|とする|します)?$/;
const mayNegate = new RegExp(`${englishNegation.source}|[^\\0-\\u2FFF]`, 'i');

const sentenceEnd = /(?<=[.;!?]\s|[。；！？\n])/;
/** Brackets and dashes, "but", and the Korean and Japanese endings that join two clauses. */
const clauseEnd =
  /(?=[(（]|\bbut\b|\s[-–—]\s)|(?<=[)）]|(?:[하되않말맡없]고|며|지만|제외한|아닌),? |[しがてで]、|ず、|を除く|以外)/;
/** In "Use when the build does not compile", the negation describes the work, not the desk. */
const subordinate = /\b(?:when(?:ever)?|if|that|which|who|whether|where|why)\b[^,:]*$/i;
/** In "Refunds are not its job" and "Refunds go to finance instead", the subject is what is denied. */
const deniesSubject = /^(?!.*\band (?:is|are)\s*$).*\b(?:is|are)\s*$/is;
const listItem = /^\s*(?:[-*•・]|\d+\.)/;

/** The text without its statements of what is not done. */
export function withoutNegated(text: string): string {
  if (!mayNegate.test(text)) return text;
  let isInDeniedList = false;
  const kept = text.split(sentenceEnd).map((sentence) => {
    if (isInDeniedList && listItem.test(sentence)) return '';
    const rest = sentence.split(clauseEnd).map(affirmedPart).join('');
    isInDeniedList = rest !== sentence && /[:：]\s*$/.test(sentence);
    return rest;
  });
  return kept.join('');
}

function affirmedPart(clause: string): string {
  const words = clause.replace(/[\s.,:;!?)、。：；！？）]{1,8}$/, '');
  if (finalNegation.test(words.slice(-30))) return '\n';
  for (const { 0: negation, index } of clause.matchAll(new RegExp(englishNegation, 'gi'))) {
    const before = clause.slice(0, index);
    if (/instead/i.test(negation)) return '\n';
    if (subordinate.test(before)) continue;
    // This also drops the "does" of "doesn't".
    return deniesSubject.test(before) ? '\n' : `${before.replace(/\w+$/, '')}\n`;
  }
  return clause;
}
