import { t } from '@vscode/l10n';
import { InputError, Refusal } from '../../../base/errors';
import { folded } from '../../../base/path-patterns';
import type { Notice } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { user } from '../../../core/operation';
import { ticketsIn, awaitsMerge, type CheckVerdict } from '../../queue';
import { commitEdits, editsInTheWay } from '../landing';
import { discardWorktree, mergeWorktree } from '../operations';
import { branchOf, type Worktree } from '../worktree';
import { guardWrites } from './guard';
import { Merger } from './merger';
import { Upkeep } from './upkeep';
import { Worktrees } from './worktrees';

export function joinWorktrees(office: Office): void {
  const worktrees = new Worktrees(office);
  const merger = new Merger(office, worktrees);
  const upkeep = new Upkeep(office, worktrees);
  ticketsIn(office).isolation = {
    has: (ticket) => worktrees.of(ticket) !== undefined,
    prepare: (ticket) => worktrees.prepare(ticket),
    merge(ticket, check, signal) {
      const worktree = worktrees.of(ticket);
      if (!worktree) throw new Refusal(t('{0} has no worktree.', ticket.id));
      return merger.merge(worktree, check, signal);
    },
  };
  guardWrites(office, worktrees);
  handleOperations(office, worktrees, merger, upkeep);

  const notices = office.needs.notices('worktrees');
  worktrees.on('change', () => {
    const unmerged = worktrees.all().filter(({ state }) => state === 'unmerged');
    notices.show(unmerged.map((worktree) => noticeOn(office, worktree)));
  });
}

function handleOperations(
  office: Office,
  worktrees: Worktrees,
  merger: Merger,
  upkeep: Upkeep,
): void {
  const { operations, lifetime } = office;
  const tickets = ticketsIn(office);

  function atRest(typed: string): Worktree {
    const isMeant = (one: Worktree): boolean =>
      [one.ticket, branchOf(one)].map(folded).includes(folded(typed));
    const worktree = worktrees.all().find(isMeant);
    if (!worktree) throw new InputError(t('{0} has no worktree.', typed));
    if (upkeep.isAtRest(worktree)) return worktree;
    throw new Refusal(t('{0} is being worked on.', worktree.ticket));
  }

  /** A ticket that waits goes through its check. What the user wants of a closed one has none. */
  async function verdictOn(worktree: Worktree): Promise<CheckVerdict | undefined> {
    const tracked = worktrees.ticketOf(worktree);
    if (!tracked || upkeep.isOver(worktree))
      return merger.merge(worktree, undefined, lifetime.stopSignal);
    await tickets.inTurn(() => tickets.apply(tracked, { type: 'check-asked' }));
    return tracked.check?.verdict;
  }

  operations.handle(mergeWorktree, async ({ ticket: id, commitsEdits }) => {
    const worktree = atRest(id);
    const ticket = worktrees.ticketOf(worktree)?.state.ticket;
    if (ticket && !awaitsMerge(ticket) && !upkeep.isOver(worktree)) {
      throw new Refusal(
        t('{0} is not finished. To merge it as it is, mark it done first.', ticket.id),
      );
    }
    if (commitsEdits) await worktrees.inTurn(worktree, commitEdits);
    const verdict = await verdictOn(worktree);
    if (!verdict) throw new Refusal(t('{0} has no worktree.', id));
    if ('report' in verdict) return { isMerged: true, text: verdict.report, edits: [] };
    if ('refusal' in verdict) {
      const { edits = [] } = (await worktrees.inTurn(worktree, editsInTheWay)) ?? {};
      return { isMerged: false, text: verdict.refusal, edits };
    }
    const why = t('It could not be merged ({0}).', verdict.ending);
    return {
      isMerged: false,
      text: `${why} ${t('While the ticket is open, its desk mends that.')}`,
      edits: [],
    };
  });

  operations.handle(discardWorktree, async ({ ticket: id }) => {
    const worktree = atRest(id);
    upkeep.vacate(worktree);
    await worktrees.inTurn(worktree, (pair) => worktrees.remove(pair));
  });
}

function noticeOn({ operations }: Office, worktree: Worktree): Notice {
  const [ticket, caller] = [branchOf(worktree), user];
  const merge = async (): Promise<void> => {
    const { isMerged, text } = await operations.call(mergeWorktree, { ticket }, { caller });
    if (!isMerged) throw new Refusal(text);
  };
  const discard = (): Promise<void> => operations.call(discardWorktree, { ticket }, { caller });
  return {
    key: worktree.name,
    desk: worktree.desk,
    title: t('"{0}" is closed, but has work that was not merged.', worktree.title),
    facts: [
      { label: t('Ticket'), text: worktree.ticket },
      { label: t('Worktree'), text: worktree.path },
    ],
    choices: [
      { id: 'merge', label: t('Merge'), approves: true, isOneOff: true, act: merge },
      { id: 'discard', label: t('Discard the Work'), approves: true, act: discard },
      // Dismissing a notice takes this one, which must lose nothing.
      { id: 'later', label: t('Later'), approves: false, isOneOff: true },
    ],
  };
}
