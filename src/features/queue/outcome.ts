import { t } from '@vscode/l10n';
import { entryIn, partsOf } from './body';
import type { Ticket } from './ticket';

/** What came of a ticket: the summary of whoever finished it, or else their evidence. */
export function outcomeOf(ticket: Ticket): string | undefined {
  return ticket.summary ?? evidenceOf(ticket);
}

/** The latest evidence in its log. In a log of another language, that is its owner's last entry. */
export function evidenceOf({ body, owner }: Ticket): string | undefined {
  const entries = partsOf(body).flatMap((part) => entryIn(part) ?? []);
  for (const { text } of entries.toReversed()) {
    const label = [t('Evidence: {0}', ''), 'Evidence: '].find((each) => text.startsWith(each));
    if (label !== undefined) return text.slice(label.length);
  }
  return entries.findLast(({ by }) => by === owner)?.text;
}
