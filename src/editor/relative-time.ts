const units = [
  ['year', 31_536_000_000],
  ['month', 2_592_000_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

const formats = new Map<string, Intl.RelativeTimeFormat>();

/** Such as "5 min. ago" or "in 2 hr.", in the given language. */
export function relativeTime(at: number, language: string, now = Date.now()): string {
  const format =
    formats.get(language) ??
    new Intl.RelativeTimeFormat(language, { numeric: 'auto', style: 'short' });
  formats.set(language, format);
  const [unit, length] = units.find(([, length]) => Math.abs(at - now) >= length) ?? [];
  return unit ? format.format(Math.trunc((at - now) / length), unit) : format.format(0, 'second');
}
