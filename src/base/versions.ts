/** Compares versions of the form 1.2.3. `localeCompare` could, but its first call takes 5 ms. */
export function isOlder(version: string, than: string): boolean {
  const padded = (text: string): string =>
    text.replace(/\d+/g, (number) => number.padStart(12, '0'));
  return padded(version) < padded(than);
}
