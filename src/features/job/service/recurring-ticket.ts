import { t } from '@vscode/l10n';
import { dayOf } from '../../../base/day';
import type { Office } from '../../../core/office/office';
import { user } from '../../../core/operation';
import { addTicket, Board } from '../../queue';
import type { RunPlan } from '../run-plan';

/** Adds the day's ticket, unless the last is yet to be begun. Tells what it did. */
export async function addRecurringTicket(
  { folder, operations }: Office,
  title: string,
  { desk: owner, prompt, causes = [] }: RunPlan,
): Promise<string> {
  // Each of them would cost as much, and only the latest is of use.
  const waiting = new Board(folder)
    .cards()
    .find(
      (card) => card.status === 'open' && card.owner === owner && withoutDay(card.title) === title,
    );
  if (waiting) return t('The ticket {0} has not been begun, so no other was added.', waiting.id);
  const body = [prompt, ...causes].join('\n\n');
  const ticket = { title: `${title} (${dayOf(Date.now())})`, body, owner };
  const { id } = await operations.call(addTicket, ticket, { caller: user });
  return t('Added the ticket {0}.', id);
}

function withoutDay(title: string): string {
  return title.replace(/ \(\d{4}-\d\d-\d\d\)$/, '');
}
