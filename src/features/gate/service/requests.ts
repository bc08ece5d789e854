import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Choice, Need } from '../../../core/needs/need';
import { factsOf } from '../../../core/needs/permission';
import { gist } from '../../../base/excerpt';
import { shownPath } from '../../../base/paths';
import { kindLabel, kindMeaning, type Action } from '../action';
import { approvalsStore, isStanding, mayGatekeeperApprove, withStanding } from '../approvals';
import type { AuditLog } from '../audit-log';
import { planTool, type Decision, type Request } from '../request';
import type { Office } from '../../../core/office/office';
import type { Review, Reviews } from './reviews';

const maxPlanLength = 4000;
const always = 'always';

/** Takes a held action past the standing approvals, then the gatekeeper, then the user. */
export class Requests {
  /** For each desk's present work: the plan that was approved, and its own latest words. */
  private readonly plans = new Map<string, { approved?: string; said?: string }>();
  private readonly store: ReturnType<typeof approvalsStore>;

  constructor(
    private readonly office: Office,
    private readonly reviews: Reviews,
    private readonly audit: AuditLog,
  ) {
    this.store = approvalsStore(office.folder);
    office.roster.on('finished', ({ name }) => this.plans.delete(name));
    office.roster.on('event', ({ name }, event) => {
      if (event.type === 'text')
        this.plans.set(name, { ...this.plans.get(name), said: event.text });
    });
  }

  /** The decision is on record before it is given, so nothing runs that the audit does not show. */
  async decide(request: Request, signal?: AbortSignal): Promise<Decision> {
    const { desk, tool, text, actions } = request;
    const decision = await this.consult(request, signal);
    const { isApproved, by, reason } = decision;
    const kinds = [...new Set(actions.map(({ kind }) => kind))];
    const type = isApproved ? 'approved' : 'denied';
    this.audit.append({ at: Date.now(), desk, type, tool, action: text, kinds, by, reason });
    if (isApproved && kinds.includes('plan')) this.plans.set(desk, { approved: text });
    const notice = desk && noticeOf(decision, gist(text, 200));
    if (notice) this.office.roster.desk(desk).history.notice(notice);
    return decision;
  }

  private async consult(whole: Request, signal?: AbortSignal): Promise<Decision> {
    const { desk } = whole;
    const approvals = this.store.read();
    const actions = whole.actions.filter((action) => !isStanding(approvals, desk, action));
    if (actions.length === 0) return { isApproved: true, by: 'standing' };
    const request = { ...whole, actions };

    const { approved, said } = this.plans.get(desk) ?? {};
    const review = await this.reviews.ask(request, approved ?? said, signal);
    if (review?.verdict === 'deny')
      return { isApproved: false, by: 'gatekeeper', reason: review.reason };
    // Read again: the user may have taken the right back during the review.
    if (
      review?.verdict === 'approve' &&
      mayGatekeeperApprove(this.store.read(), review.by, request)
    ) {
      return { isApproved: true, by: 'gatekeeper', reason: review.reason };
    }

    const { choice, approves, reason } = await this.office.needs.ask(
      this.needOf(request, review),
      signal,
    );
    if (choice === always) await this.store.update((stored) => withStanding(stored, desk, actions));
    return { isApproved: approves, by: choice === 'withdrawn' ? 'nobody' : 'user', reason };
  }

  private needOf(request: Request, review?: Review): Omit<Need, 'id' | 'at'> {
    const { desk, tool, input, text, actions, cwd, subagent } = request;
    const { folder } = this.office;
    const { approved, said } = this.plans.get(desk) ?? {};
    const distinct = (pick: (action: Action) => string | undefined): string[] => [
      ...new Set(actions.flatMap((action) => pick(action) ?? [])),
    ];
    const facts = [
      [t('If you approve'), distinct(({ kind }) => kindMeaning(kind)).join('\n')],
      [t('Rule'), distinct(ruleText).join('\n')],
      [
        t('Destination'),
        distinct(({ destination: to }) => to && shownPlace(folder, to)).join('\n'),
      ],
      [t('Folder'), cwd && shownPath(folder, cwd)],
      [t('Subagent'), subagent],
      [t('Approved plan'), approved],
      [t("The desk's plan"), said?.slice(-maxPlanLength)],
      [t('Gatekeeper'), review && recommendationOf(review)],
    ].flatMap(([label = '', fact]) => (fact ? [{ label, text: fact }] : []));

    const canStand = desk !== '' && actions.every(({ destination }) => destination !== undefined);
    const choices: Choice[] = [
      { id: 'once', label: t('Approve Once'), approves: true },
      ...(canStand ? [{ id: always, label: t('Allow From Now On'), approves: true }] : []),
      { id: 'deny', label: t('Deny'), approves: false },
    ];
    const title = distinct(({ kind }) => kindLabel(kind)).join(' · ');
    return {
      desk,
      kind: 'gate',
      title,
      action: text,
      facts: [...facts, ...factsOf(request)],
      tool,
      input,
      choices,
    };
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

/** A destination is a path, or may end with the folder or script that it is bound to. */
function shownPlace(folder: string, destination: string): string {
  if (path.isAbsolute(destination)) return shownPath(folder, destination) || '.';
  return destination.replace(` (${folder})`, '').replace(`(${folder}${path.sep}`, '(');
}

function recommendationOf({ by, verdict, reason }: Review): string {
  if (verdict === 'approve') return t('{0} recommends approval: {1}', by, reason);
  return t('{0} leaves it to you: {1}', by, reason);
}

/** No rule caught a plan: the desk itself asked. */
function ruleText({ kind, rule }: Action): string | undefined {
  if (kind === 'plan') return undefined;
  return rule === planTool ? kindLabel(kind) : `${kindLabel(kind)}: ${rule}`;
}
