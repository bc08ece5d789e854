import { randomBytes } from 'node:crypto';
import { t } from '@vscode/l10n';
import { InputError, messageOf } from '../../../base/errors';
import type { Office } from '../../../core/office/office';
import { findDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import { gatekeeperOf } from '../approvals';
import type { Card } from '../card';
import { reviewPrompt } from '../prompts';
import type { Request } from '../request';

export interface Review {
  by: string;
  verdict: 'approve' | 'deny' | 'unsure';
  reason: string;
}

/** The gatekeeper's look at a request. The user has it too, so a review may take any time. */
export class Reviews {
  /** The prohibitions that bind a desk. Set by the feature that keeps its memory. */
  rulesOf?: (desk: Desk) => string;
  private readonly open = new Map<string, { by: string; settle: (review?: Review) => void }>();

  constructor(private readonly office: Office) {}

  /** Gives `undefined` where there is no gatekeeper, or the request is its own. */
  reviewerOf({ desk }: Request): string | undefined {
    const name = gatekeeperOf(this.office.team)?.name;
    return name === desk ? undefined : name;
  }

  /** Gives `undefined` once `signal` says that the request no longer waits. It never throws. */
  async ask(by: string, card: Card, signal: AbortSignal): Promise<Review | undefined> {
    if (signal.aborted) return undefined;
    const id = randomBytes(4).toString('hex');
    const unsure = (reason: string): Review => ({ by, verdict: 'unsure', reason });
    try {
      const gatekeeper = this.office.desk(by);
      const asker = this.office.roster.all().find(({ name }) => name === card.desk);
      const definition = findDesk(this.office.team, card.desk);
      const rules = (definition && this.rulesOf?.(definition)) ?? '';
      const work = gatekeeper.deliver({
        from: 'office',
        kind: 'chore',
        priority: -1,
        ...reviewPrompt(id, card, rules, asker?.work?.message),
        card: { kind: 'gate-review', items: [{ title: card.desk, action: card.action }] },
      });
      const review = await new Promise<Review | undefined>((settle) => {
        this.open.set(id, { by, settle });
        signal.addEventListener('abort', () => settle(undefined));
        // Only the tool gives a verdict. Words alone are passed on as a comment.
        void work.outcome.then((end) => settle(unsure(end.ok ? end.text : end.reason)));
      });
      if (!work.isBegun) void gatekeeper.cancel(work, t('The request no longer needs a review.'));
      return review;
    } catch (error) {
      return unsure(messageOf(error));
    } finally {
      this.open.delete(id);
    }
  }

  submit(by: string, id: string, review: Omit<Review, 'by'>): void {
    const waiting = this.open.get(id);
    if (waiting?.by !== by) throw new InputError(t('No request "{0}" waits for your review.', id));
    waiting.settle({ ...review, by });
  }
}
