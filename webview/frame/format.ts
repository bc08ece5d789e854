/* Numbers and times, in the display language. */

export const language = document.documentElement.lang;

export function count(amount: number): string {
  return amount.toLocaleString(language);
}

export function dateAndTime(at: number | string): string {
  return new Date(at).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
}

export function duration(ms: number): string {
  const [amount, unit, maximumFractionDigits] =
    ms < 60_000 ? [ms / 1000, 'second', ms < 10_000 ? 2 : 0] : [ms / 60_000, 'minute', 0];
  return amount.toLocaleString(language, { style: 'unit', unit, maximumFractionDigits });
}
