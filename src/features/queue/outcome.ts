import { t } from '@vscode/l10n';
import { localMinute } from '../../base/day';
import { entryIn, partsOf } from './body';
import { theUser, type Ticket } from './ticket';

/** What came of a ticket: the summary of whoever finished it, or else their evidence. */
export function outcomeOf(ticket: Ticket): string | undefined {
  return ticket.summary ?? evidenceOf(ticket);
}

/**
 * The evidence of its latest run, in the order given: after a failed check, a desk tells only what it
 * mended. In a log of another language, that is its owner's last entry.
 */
export function evidenceOf({ body, owner, started }: Ticket): string | undefined {
  const entries = partsOf(body).flatMap((part) => entryIn(part) ?? []);
  const labels = [t('Evidence: {0}', ''), 'Evidence: '];
  const begun = started === undefined ? undefined : localMinute(started);
  const found: string[] = [];
  for (const { at, by, text } of entries.toReversed()) {
    const isOfEarlierRun = begun === undefined || at < begun || by === theUser;
    if (found.length > 0 && isOfEarlierRun) break;
    const label = labels.find((each) => text.startsWith(each));
    if (label !== undefined) found.unshift(text.slice(label.length));
  }
  if (found.length > 0) return [...new Set(found)].join('\n');
  return entries.findLast(({ by }) => by === owner)?.text;
}
