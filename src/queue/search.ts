import type { Ticket } from './ticket';

/** A test for texts that hold every word of `query`, in any case, width or Unicode form. */
export function matcher(query: string): (text: string) => boolean {
  const words = searchable(query).split(/\s+/);
  return (text) => {
    const haystack = searchable(text);
    return words.every((word) => haystack.includes(word));
  };
}

export function searchTickets(tickets: readonly Ticket[], query: string): Ticket[] {
  const matches = matcher(query);
  return tickets.filter(({ id, title, owner, labels, doneWhen, blockedReason, body }) =>
    matches([id, title, owner, ...labels, doneWhen, blockedReason, body].join('\n')),
  );
}

function searchable(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}
