import * as z from 'zod';

const partSchema = z.object({ text: z.string(), style: z.enum(['bold', 'code']).optional() });

export const outgoingSchema = z.object({
  parts: z.array(partSchema),
  buttons: z.array(z.object({ label: z.string(), data: z.string() })).optional(),
});

/** A paragraph. Its text is never read as markup. */
export type Part = z.output<typeof partSchema>;
export type Outgoing = z.output<typeof outgoingSchema>;

export const betweenParts = '\n\n';
/** Telegram takes 4,096 characters and Slack 4,000. The rest is for the team's name and a last line. */
export const maxLength = 3600;

export function textOf(parts: readonly Part[]): string {
  return parts.map(({ text }) => text).join(betweenParts);
}

/** Sets parts on as many messages as they need, and breaks a long one at a line where it can. */
export function pagesOf(parts: readonly Part[], length = maxLength): Part[][] {
  const pieces = parts
    .flatMap((part) => piecesOf(part.text, length).map((text) => ({ ...part, text })))
    .filter(({ text }) => text.trim());
  const pages: Part[][] = [];
  for (const piece of pieces) {
    const page = pages.at(-1);
    if (page && textOf([...page, piece]).length <= length) page.push(piece);
    else pages.push([piece]);
  }
  return pages;
}

function piecesOf(text: string, length: number): string[] {
  const pieces: string[] = [];
  let rest = text.toWellFormed();
  while (rest.length > length) {
    const most = rest.slice(0, length).replace(/\p{Cs}$/u, '');
    const lineEnd = most.lastIndexOf('\n') + 1;
    const piece = lineEnd > length / 2 ? most.slice(0, lineEnd) : most;
    pieces.push(piece);
    rest = rest.slice(piece.length);
  }
  return [...pieces, rest];
}
