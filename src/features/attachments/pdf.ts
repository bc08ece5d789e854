import { mebibyte } from '../../base/text';

/** Each page is paid for in every later request, so a desk picks its pages of a longer one. */
const maxPages = 10;
const maxBytes = 3 * mebibyte;

/** Whether these PDFs are plainly short and sound. One that the model refuses would fail the message. */
export function fitInOneMessage(pdfs: readonly Buffer[]): boolean {
  const sum = (measure: (pdf: Buffer) => number): number =>
    pdfs.reduce((total, pdf) => total + measure(pdf), 0);
  return sum(({ length }) => length) <= maxBytes && sum(pagesOf) <= maxPages;
}

/** Infinite where it is locked or cut off, or where its pages are packed out of sight. */
function pagesOf(pdf: Buffer): number {
  const text = pdf.toString('latin1');
  if (text.includes('/Encrypt') || !text.slice(-1024).includes('%%EOF')) return Infinity;
  const pages = text.match(/\/Type\s*\/Page\b/g)?.length ?? Infinity;
  const counts = Array.from(text.matchAll(/\/Count\s+(\d+)/g), ([, count]) => Number(count));
  return counts.length > 0
    ? counts.reduce((most, count) => Math.max(most, count), pages)
    : Infinity;
}
