import { t } from '@vscode/l10n';
import type { Office } from '../../../core/office/office';
import { recordDecision, showDecision } from '../operations/decisions';
import { theUser } from '../ticket';

/** Tells the user when a desk replaces a decision of theirs, unless it does so in answer to them. */
export function watchOverruling({ operations, roster, needs }: Office): void {
  operations.handle(recordDecision, async (input, call) => {
    const decision = await recordDecision.run(input, call);
    if (call.caller.kind !== 'desk' || input.replaces === undefined) return decision;
    const { name: desk, work } = roster.desk(call.caller.name);
    const earlier = await showDecision.run({ id: input.replaces }, call);
    if (earlier.by === theUser && work?.message.from !== theUser) {
      const title = t('Your decision "{0}" was replaced by "{1}".', earlier.title, decision.title);
      needs.tell({ desk, title });
    }
    return decision;
  });
}
