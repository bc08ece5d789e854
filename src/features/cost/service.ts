import { EventEmitter, once } from 'node:events';
import { t } from '@vscode/l10n';
import { dayOf, type Day } from '../../base/day';
import { InputError, Refusal } from '../../base/errors';
import { formatUsd } from '../../base/usd';
import { WriteQueue } from '../../base/write-queue';
import { isDesksTool, type ToolCall } from '../../core/agent/tool-use';
import type { LiveDesk } from '../../core/desk/desk';
import type { Charge } from '../../core/spend/charge';
import type { PlanLimit } from '../../core/spend/plan-limit';
import type { Notice, Notices } from '../../core/needs/notices';
import type { Account } from '../../core/office/launcher';
import type { Office } from '../../core/office/office';
import { TodaysSpend, type CostToday } from './today';
import { describeCap, headlineOf, pausingCap, raisedUsd, type CapStatus } from './caps';
import { costTopic, raiseCap, setTeamCap } from './operations';

/** A timer set for midnight would miss it after sleep, or a change of clock or time zone. */
const checkDayEveryMs = 10_000;

export function joinCost(office: Office): void {
  const { launcher, guards, roster, lifetime, operations } = office;
  const writes = new WriteQueue();
  const enforcer = new CapEnforcer(office, writes);
  const reload = (): void => enforcer.reload();
  const timer = setInterval(() => enforcer.checkDay(), checkDayEveryMs);
  lifetime.onClose(() => {
    clearInterval(timer);
    writes.flush();
  });
  lifetime.stayWhile(() => enforcer.holdsWork);
  office.on('team', reload).on('trust', reload);
  office.on('charge', (charge) => enforcer.book(charge));
  office.on('renamed', (from, to) => enforcer.rename(from, to));
  roster.on('added', () => enforcer.rereadCaps());
  roster.on('event', (desk, event) => {
    // A model call follows each result.
    if (event.type === 'tool-result') enforcer.suspendIfPaused(desk);
  });
  launcher.on('session', (session, account) => {
    enforcer.refuseAtCap(account);
    session.onEvent((event) => {
      if (event.type === 'plan-use') enforcer.notePlanUse(event.limits);
      const isBilled = event.type === 'usage' && event.isBilled;
      if (isBilled && session.credential === 'subscription') enforcer.tellOfExtraUsage();
    });
  });
  guards.add('budget', (call, { desk }) => enforcer.guard(call, roster.desk(desk.name)));
  guards.afterFailedCall((signal, { desk }) => enforcer.holdAtCap(roster.desk(desk.name), signal));
  operations.handle(raiseCap, ({ desk, usd }) =>
    enforcer.raise(desk === undefined ? undefined : office.definition(desk).name, usd),
  );
  operations.handle(setTeamCap, ({ usd }) => enforcer.setTeamCap(usd));
  reload();
}

/** Records what the processes spend, and holds desks back at their caps. */
class CapEnforcer {
  private readonly spent: TodaysSpend;
  private readonly notices: Notices;
  /** The desks that a cap holds. */
  private readonly paused = new Set<LiveDesk>();
  private readonly reviews = new EventEmitter<{ done: [] }>().setMaxListeners(0);
  private reviewedDay?: Day;

  constructor(
    private readonly office: Office,
    writes: WriteQueue,
  ) {
    this.spent = new TodaysSpend(office.folder, () => office.team, writes);
    this.notices = office.needs.notices('budget');
  }

  get holdsWork(): boolean {
    return [...this.paused].some((desk) => desk.status.queued > 0 || desk.work);
  }

  reload(): void {
    this.rereadCaps();
    this.listPausedDesks();
    this.spent.budget.remember(this.office.team);
  }

  checkDay(): void {
    if (dayOf(Date.now()) !== this.reviewedDay) this.reload();
  }

  /** Also for a desk that joins the roster: its own cap may not have been read yet. */
  rereadCaps(): void {
    this.spent.forgetCaps();
    this.review();
  }

  refuseAtCap(account: Account): void {
    const cap = pausingCap(this.spent.today().caps, account.desk);
    const desk = this.office.roster.find(account.desk);
    // A desk that reached its cap while waking keeps its work. Only one-off processes are refused.
    const isWaking = desk?.isAwake === true && !desk.session;
    if (cap && !isWaking) throw new Refusal(headlineOf(cap));
  }

  suspendIfPaused(desk: LiveDesk): void {
    if (this.paused.has(desk)) void desk.suspend();
  }

  async guard(call: ToolCall, desk: LiveDesk): Promise<undefined> {
    // An answer that has been paid for is let through.
    if (isDesksTool(call, 'reply')) return;
    // A question does not wait for the latest figure: that is booked long before the answer comes.
    if (isDesksTool(call, 'ask') && !this.paused.has(desk)) return;
    await this.holdAtCap(desk, call.signal);
  }

  /** At a cap, a turn is cut short and a background subagent waits here. */
  async holdAtCap(desk: LiveDesk, signal: AbortSignal): Promise<void> {
    await desk.session?.catchUpUsage();
    this.suspendIfPaused(desk);
    while (this.paused.has(desk)) await once(this.reviews, 'done', { signal });
  }

  raise(desk: string | undefined, usd?: number): CapStatus {
    const capOf = ({ caps }: CostToday): CapStatus | undefined =>
      caps.find((cap) => cap.desk === desk);
    const before = this.spent.today();
    const cap = capOf(before);
    const raised = usd ?? (cap && raisedUsd(cap));
    // A click on a cap that only warns must not make it one that holds.
    const isDefault =
      usd === undefined && before.caps.every((other) => other.desk !== desk || other.isDefault);
    if (raised !== undefined)
      this.spent.budget.raise(this.office.team, before.day, { desk, usd: raised, isDefault });
    this.reload();
    const status = capOf(this.spent.today());
    if (!status) throw new InputError(t('{0} has no cap of its own to raise.', desk ?? ''));
    return status;
  }

  async setTeamCap(usd: number): Promise<undefined> {
    await this.spent.budget.setTeamCap(usd);
    this.reload();
  }

  tellOfExtraUsage(): void {
    const key = 'extra-usage';
    if (!this.spent.budget.isFirstToday(dayOf(Date.now()), key)) return;
    this.notices.withdraw(key);
    this.notices.tell({
      key,
      desk: '',
      title: t(
        'Your subscription has reached its limit, and the team is on paid extra usage. That is billed by use, and the daily cap holds for it.',
      ),
    });
  }

  notePlanUse(limits: readonly PlanLimit[]): void {
    this.spent.plan.update(limits);
    this.review();
  }

  book(charge: Charge): void {
    this.spent.add(charge);
    this.review();
    this.listPausedDesks();
  }

  rename(from: string, to: string): void {
    this.spent.rename(from, to);
    this.reload();
  }

  /** Puts capped desks on the roster, so that they show as paused. With nothing spent, none need be. */
  private listPausedDesks(): void {
    const { team, roster } = this.office;
    const caps = this.spent.today().caps.filter(({ spentUsd }) => spentUsd > 0);
    for (const { name } of team.desks) if (pausingCap(caps, name)) roster.desk(name);
  }

  private review(): void {
    const today = this.spent.today();
    this.reviewedDay = today.day;
    const holding = new Set<CapStatus>();
    for (const desk of this.office.roster.all()) {
      const cap = pausingCap(today.caps, desk.name);
      if (cap) {
        holding.add(cap);
        this.paused.add(desk);
        const amount = formatUsd(cap.usd);
        desk.pause(
          'cost',
          cap.desk
            ? t('At its daily cap of {0}.', amount)
            : t("At the team's daily cap of {0}.", amount),
        );
      } else if (this.paused.delete(desk)) {
        desk.resume('cost');
      }
    }
    this.reviews.emit('done');
    this.office.topics.publish(costTopic, today);
    this.notices.show([
      ...[...holding].map((cap) => this.offerToRaise(cap)),
      ...this.warnings(today),
    ]);
  }

  private offerToRaise(cap: CapStatus): Notice {
    const label = t('Raise to {0} for Today', formatUsd(raisedUsd(cap)));
    return {
      key: JSON.stringify([cap.desk, cap.usd]),
      ...noticeOf(cap),
      haltsWork: true,
      choices: [
        { id: 'raise', label, approves: true, isOneOff: true, act: () => this.raise(cap.desk) },
        { id: 'wait', label: t('Wait Until Tomorrow'), approves: false, isOneOff: true },
      ],
    };
  }

  /** Each comes once a day, however many offices there are, and goes when it no longer applies. */
  private warnings({ day, caps }: CostToday): Notice[] {
    return caps
      .filter(({ level }) => level === 'near' || level === 'passed')
      .map((cap) => ({ key: JSON.stringify([cap.desk, cap.usd, cap.level]), ...noticeOf(cap) }))
      .filter(({ key }) => this.notices.has(key) || this.spent.budget.isFirstToday(day, key));
  }
}

function noticeOf(cap: CapStatus): { desk: string; title: string } {
  return cap.desk
    ? { desk: cap.desk, title: describeCap(cap) }
    : { desk: '', title: headlineOf(cap) };
}
