import { t } from '@vscode/l10n';
import { gist } from '../../../base/excerpt';
import type { Work } from '../../../core/desk/work';
import type { Answer } from '../../../core/needs/need';
import type { Office } from '../../../core/office/office';
import type { Action } from '../action';
import {
  approvalsStore,
  hasStandingApproval,
  mayGatekeeperApprove,
  withRefusedTool,
  withStandingApprovals,
} from '../approvals';
import type { AuditLog } from '../audit-log';
import { cardOf, pushesKey, type Card, type Plans } from '../card';
import type { Decision, Request } from '../request';
import type { Review, Reviews } from './reviews';

/** Decides on held actions: by what the user has said before, or by asking. */
export class Requests {
  private readonly plans = new WeakMap<Work, Plans>();
  private readonly store: ReturnType<typeof approvalsStore>;

  constructor(
    private readonly office: Office,
    readonly reviews: Reviews,
    private readonly audit: AuditLog,
  ) {
    this.store = approvalsStore(office.folder);
    office.roster.on('event', ({ work }, event) => {
      if (event.type === 'text') this.remember(work, { said: event.text });
    });
    // What it said before a message, such as "I will wait for the answer", is its plan no longer.
    office.roster.on('entry', ({ work }, { kind }) => {
      if (kind === 'message') this.remember(work, { said: undefined });
    });
  }

  /** The decision is on record before it is given, so nothing runs that the audit does not show. */
  async decide(request: Request, signal?: AbortSignal): Promise<Decision> {
    const { desk, tool, text, actions } = request;
    const work = desk ? this.office.roster.desk(desk).work : undefined;
    const decision = await this.consult(request, (work && this.plans.get(work)) ?? {}, signal);
    const { isApproved, by, reason } = decision;
    const kinds = [...new Set(actions.map(({ kind }) => kind))];
    const type = isApproved ? 'approved' : 'denied';
    this.audit.append({ at: Date.now(), desk, type, tool, action: text, kinds, by, reason });
    if (isApproved && kinds.includes('plan'))
      this.remember(work, { approved: text, said: undefined });
    const notice = desk && noticeOf(decision, gist(text, 200));
    if (notice) this.office.roster.desk(desk).history.notice(notice);
    return decision;
  }

  private remember(work: Work | undefined, plans: Plans): void {
    if (work) this.plans.set(work, { ...this.plans.get(work), ...plans });
  }

  private async consult(whole: Request, plans: Plans, signal?: AbortSignal): Promise<Decision> {
    const { desk, tool } = whole;
    const approvals = this.store.read();
    if (approvals.refusedTools.some((refused) => refused.tool === tool))
      return { isApproved: false, by: 'standing', reason: 'No desk may ever use this tool.' };
    const actions: Action[] = [];
    for (const action of whole.actions) {
      const isAllowed = hasStandingApproval(approvals, desk, action);
      if (!isAllowed || (await pushesKey(action, whole, this.office.folder))) actions.push(action);
    }
    if (actions.length === 0) return { isApproved: true, by: 'standing' };

    const request = { ...whole, actions };
    const card = await cardOf(request, this.office.folder, plans);
    const outcome = await this.ask(request, card, signal);
    if ('verdict' in outcome)
      return {
        isApproved: outcome.verdict === 'approve',
        by: 'gatekeeper',
        reason: outcome.reason,
      };

    const { choice, approves, reason } = outcome;
    if (choice === 'always')
      await this.store.update((stored) => withStandingApprovals(stored, desk, actions));
    if (choice === 'never') await this.store.update((stored) => withRefusedTool(stored, tool));
    return { isApproved: approves, by: choice === 'withdrawn' ? 'nobody' : 'user', reason };
  }

  /** The user has the card at once. A gatekeeper that reviews it meanwhile may be the first to decide. */
  private async ask(request: Request, card: Card, signal?: AbortSignal): Promise<Answer | Review> {
    const reviewer = this.reviews.reviewerOf(request);
    if (reviewer === undefined) return this.office.needs.ask(card, signal);

    const mayApprove = (): boolean => mayGatekeeperApprove(this.store.read(), reviewer, request);
    const isCalled = mayApprove() || request.actions.some(({ kind }) => kind === 'plan');
    const settled = new AbortController();
    const isOver = signal ? AbortSignal.any([signal, settled.signal]) : settled.signal;
    let deciding: Review | undefined;

    const show = (text: string): void =>
      need.update({
        facts: [...card.facts, { label: t('Gatekeeper'), text }],
        choices: card.choices,
      });
    const review = async (): Promise<void> => {
      show(t('{0} is looking at it. You need not wait.', reviewer));
      const given = await this.reviews.ask(reviewer, card, isOver);
      if (!given) return;
      // One that the user asks gives advice. Its right is read again, as it may have been revoked.
      const decides = given.verdict === 'deny' || (given.verdict === 'approve' && mayApprove());
      if (!isCalled || !decides) {
        show(adviceOf(given));
        return;
      }
      deciding = given;
      settled.abort();
    };

    const advice = {
      id: 'gatekeeper',
      label: t('Ask the Gatekeeper'),
      approves: false,
      isOneOff: true,
    };
    const need = this.office.needs.open(
      { ...card, choices: [...card.choices, advice] },
      isOver,
      new Map([[advice.id, () => void review()]]),
    );
    if (isCalled) void review();
    const answer = await need.answer;
    settled.abort();
    return answer.choice === 'withdrawn' ? (deciding ?? answer) : answer;
  }
}

/** What the desk's conversation shows of a decision that someone made just now. */
function noticeOf({ isApproved, by }: Decision, action: string): string | undefined {
  if (by === 'user')
    return isApproved ? t('You approved: {0}', action) : t('You denied: {0}', action);
  if (by !== 'gatekeeper') return undefined;
  return isApproved
    ? t('The gatekeeper approved: {0}', action)
    : t('The gatekeeper denied: {0}', action);
}

function adviceOf({ by, verdict, reason }: Review): string {
  if (verdict === 'approve') return t('{0} recommends approval: {1}', by, reason);
  if (verdict === 'deny') return t('{0} advises against it: {1}', by, reason);
  return t('{0} leaves it to you: {1}', by, reason);
}
