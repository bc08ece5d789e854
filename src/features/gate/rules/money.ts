import { plainWidth } from '../../../base/unicode';

const codes = 'usd|eur|gbp|krw|jpy|cny|rmb|cad|aud|nzd|chf|hkd|sgd|twd|inr|vnd|thb|btc|eth|usdt';
const units = `${codes}|dollars?|bucks|cents|euros?|won|yen|yuan`;
const spelled =
  'one|two|three|four|five|six|seven|eight|nine|ten|\\w+teen|\\w+ty|hundred|thousand|[mb]illion';

/** An amount, with the currency on either side and the number in digits or words. */
const amounts = [
  String.raw`[$€£¥₩₹]\s?\d|\d\s?[$€£¥₩₹]|\b(${codes})\s?\d`,
  String.raw`(\d[km]?|\b(${spelled}))\s?(${units})\b`,
  String.raw`(\d\s?[십백천만억]*|(?<![가-힣])[일이삼사오육칠팔구십백천만억수몇]*[십백천만억])\s?(원|엔|위안|유로)|달러`,
  String.raw`[\d〇一二三四五六七八九十百千万億]\s?(円|ドル|ウォン|ユーロ)`,
];

const words = [
  String.raw`\b(pay(?!load)\w*|(pre)?paid|buy\w*|bought|purchas\w+|refund\w*|charg\w+|spend\w*|transfer\w*|invoic\w+|subscri\w+|money)\b`,
  String.raw`\b(wire[ds]?|remit\w*|reimburs\w+|deposit\w*|donat\w+|costs?|fees?|budgets?|salar(y|ies)|wages?|billed|credit card)\b`,
  '결제|송금|환불|구매|구입|입금|출금|이체|지불|지급|대금|납부|발주|비용|요금|수수료|예산|급여|광고비|계약금',
  '払|決済|送金|返金|入金|出金|購入|振り?込|課金|代金|料金|費用|予算|給与|発注|手数料|広告費',
];

const money = new RegExp([...amounts, ...words].join('|'), 'i');

/** Whether a text in English, Korean or Japanese names an amount of money, or a way to part with it. */
export function speaksOfMoney(text: string): boolean {
  // Full-width digits and signs become the usual ones.
  return money.test(plainWidth(text));
}
