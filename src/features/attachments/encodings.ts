import { isUtf8 } from 'node:buffer';
import { isUtf16 } from './kinds';

/** Excel saves CSV in its country's old encoding. Japanese bytes may pass for Korean, so it is first. */
const oldEncodings = [
  { name: 'cp932', words: /[\p{sc=Han}\u3040-\u30ff]{2,}/gu },
  { name: 'cp949', words: /\p{sc=Hangul}{2,}/gu },
];

export async function decoded(bytes: Buffer): Promise<string> {
  const { default: iconv } = await import('iconv-lite');
  const readsWell = ({ name, words }: (typeof oldEncodings)[number]): boolean => {
    const text = iconv.decode(bytes, name);
    const count = (pattern: RegExp): number => text.length - text.replace(pattern, '').length;
    return !text.includes('\uFFFD') && count(words) * 2 > count(/\P{ASCII}/gu);
  };
  const unicode = isUtf8(bytes) ? 'utf-8' : isUtf16(bytes) ? 'utf-16' : undefined;
  const encoding = unicode ?? oldEncodings.find(readsWell)?.name ?? 'windows-1252';
  return iconv.decode(bytes, encoding).replaceAll('\r\n', '\n');
}
