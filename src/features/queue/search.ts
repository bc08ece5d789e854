import { searchForm } from '../../base/unicode';
import type { Decision } from './decision';
import type { Ticket } from './ticket';

/** A test for texts that hold every word of `query`, in any case, width or Unicode form. */
function matcher(query: string): (text: string) => boolean {
  const words = searchForm(query).split(/\s+/);
  return (text) => {
    const haystack = searchForm(text);
    return words.every((word) => haystack.includes(word));
  };
}

/** A test that every matching ticket's file passes. In YAML, `\` and `''` may spell a word otherwise. */
export function prefilter(query: string): (name: string, text: string) => boolean {
  const matches = matcher(query);
  return (name, text) => matches(`${name}\n${text}`) || /\\|''/.test(text);
}

export function searchTickets(tickets: readonly Ticket[], query: string): Ticket[] {
  const matches = matcher(query);
  return tickets.filter(({ id, title, owner, labels, doneWhen, blockedReason, summary, body }) =>
    matches([id, title, owner, ...labels, doneWhen, blockedReason, summary, body].join('\n')),
  );
}

export function searchDecisions(decisions: readonly Decision[], query: string): Decision[] {
  const matches = matcher(query);
  return decisions.filter(({ id, title, by, body }) => matches([id, title, by, body].join('\n')));
}
