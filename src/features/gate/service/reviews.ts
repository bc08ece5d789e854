import { randomBytes } from 'node:crypto';
import { t } from '@vscode/l10n';
import type { DeskState } from '../../../core/desk/status';
import { InputError } from '../../../base/errors';
import { gatekeeperOf } from '../approvals';
import { reviewLetter } from '../prompts';
import type { Request } from '../request';
import type { Office } from '../../../core/office/office';

export interface Review {
  by: string;
  verdict: 'approve' | 'deny' | 'unsure';
  reason: string;
}

/** After this, the request goes to the user without a review. */
const patienceMs = 120_000;
/** A gatekeeper in one of these states would not get to it, or may itself wait for the requester. */
const unavailable: DeskState[] = ['paused', 'rate-limited', 'retrying', 'in-terminal', 'needs-you'];

/** The gatekeeper's look at each request, before the user's. */
export class Reviews {
  private readonly open = new Map<string, { by: string; settle: (review?: Review) => void }>();

  constructor(private readonly office: Office) {}

  /** Gives `undefined` where there is no gatekeeper, or the request is its own. */
  async ask(
    request: Request,
    plan: string | undefined,
    signal?: AbortSignal,
  ): Promise<Review | undefined> {
    const { office } = this;
    const by = gatekeeperOf(office.team)?.name;
    if (by === undefined || by === request.desk || signal?.aborted) return undefined;
    const gatekeeper = office.desk(by);
    const unsure = (reason: string): Review => ({ by, verdict: 'unsure', reason });
    const isAskingRequester = office.exchanges.askedBy(by).includes(request.desk);
    if (isAskingRequester || unavailable.includes(gatekeeper.status.state)) {
      return unsure(t('It could not review this just now.'));
    }

    const id = randomBytes(4).toString('hex');
    const letter = reviewLetter(id, request, plan);
    const work = gatekeeper.deliver({
      from: 'office',
      kind: 'chore',
      priority: -1,
      ...letter,
      card: { kind: 'gate-review', items: [{ title: request.desk, action: request.text }] },
    });
    const timer = setTimeout(
      () => this.open.get(id)?.settle(unsure(t('It could not review this just now.'))),
      patienceMs,
    );
    const giveUp = (): void => this.open.get(id)?.settle();
    signal?.addEventListener('abort', giveUp);
    // Only the tool gives a verdict. Words alone are passed on as a comment.
    void work.outcome.then((outcome) =>
      this.open.get(id)?.settle(unsure(outcome.ok ? outcome.text : outcome.reason)),
    );

    const review = await new Promise<Review | undefined>((settle) =>
      this.open.set(id, { by, settle }),
    );
    this.open.delete(id);
    clearTimeout(timer);
    signal?.removeEventListener('abort', giveUp);
    if (!work.isBegun) void gatekeeper.cancel(work, t('The request no longer needs a review.'));
    return review;
  }

  submit(by: string, id: string, review: Omit<Review, 'by'>): void {
    const waiting = this.open.get(id);
    if (waiting?.by !== by) throw new InputError(t('No request "{0}" waits for your review.', id));
    waiting.settle({ ...review, by });
  }
}
