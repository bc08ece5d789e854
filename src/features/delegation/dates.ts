import { plainWidth } from '../../base/unicode';

const yearFirst = /^(\d{4})\s*[-/.年년]\s*(\d{1,2})\s*[-/.月월]\s*(\d{1,2})(?!\d)(.*)$/;
const clock = /(\d{1,2})\s*[:時시]\s*(\d{1,2})(?:\s*[:分분]\s*(\d{1,2}))?/;
const zone = /(?:(?<![a-y])z|utc|gmt)$|([+-]\d\d):?(\d\d)$|\b([kj]st)\b/i;

/**
 * The moment that a person or a model wrote, in English, Korean or Japanese. A date without a time
 * of day names no moment, and neither does `01/02/2027`, which could be either of two days.
 */
export function readMoment(written: string): number | undefined {
  const text = plainWidth(written.slice(0, 100)).trim();
  const [, year, month, day, rest = ''] = yearFirst.exec(text) ?? [];
  if (year === undefined) {
    const namesMonth = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i.test(text);
    if (!namesMonth || !clock.test(text)) return undefined;
    return Date.parse(text.replace(/(?<=\d)(?:st|nd|rd|th)\b| at\b/g, '')) || undefined;
  }

  const [, hour, minute, second = '0'] = clock.exec(rest) ?? [];
  if (hour === undefined) return undefined;
  const half = /pm|오후|午後/i.test(rest) ? 12 : /am|오전|午前/i.test(rest) ? 0 : undefined;
  const hours = half === undefined ? Number(hour) : (Number(hour) % 12) + half;
  const time = [hours, minute, second].join(':');
  return Date.parse(`${year}/${month ?? ''}/${day ?? ''} ${time} ${zoneOf(rest)}`) || undefined;
}

function zoneOf(text: string): string {
  const [found, hours = '+00', minutes = '00', koreaOrJapan] = zone.exec(text) ?? [];
  if (found === undefined) return '';
  return koreaOrJapan ? 'GMT+0900' : `GMT${hours}${minutes}`;
}
