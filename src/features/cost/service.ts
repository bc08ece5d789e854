import { EventEmitter, once } from 'node:events';
import { t } from '@vscode/l10n';
import { Cron } from 'croner';
import { InputError, Refusal } from '../../base/errors';
import { formatUsd } from '../../base/usd';
import { isDesksTool, type ToolCall } from '../../core/agent/tool-use';
import type { LiveDesk } from '../../core/desk/desk';
import type { Charge } from '../../core/spend/charge';
import type { Notice, Notices } from '../../core/needs/notices';
import type { Account } from '../../core/office/launcher';
import type { Office } from '../../core/office/office';
import { Books, type CostToday } from './books';
import { describeStanding, headlineOf, pausingCap, raisedUsd, type Standing } from './caps';
import { costTopic, raiseCap } from './operations';

export function joinCost(office: Office): void {
  const { launcher, guards, roster, lifetime, operations } = office;
  const spending = new Spending(office);
  const reload = (): void => spending.reload();
  const midnight = new Cron('0 0 * * *', reload);
  lifetime.onClose(() => midnight.stop());
  lifetime.stayWhile(() => spending.holdsWork);
  office.on('team', reload).on('trust', reload);
  office.on('charge', (charge) => spending.book(charge));
  roster.on('added', () => spending.admit());
  roster.on('event', (desk, event) => {
    // A model call follows each result.
    if (event.type === 'tool-result') spending.suspendIfPaused(desk);
  });
  launcher.on('session', (_session, account) => spending.refuseAtCap(account));
  guards.add('budget', (call, { desk }) => spending.guard(call, roster.desk(desk.name)));
  guards.afterFailedCall((signal, { desk }) => spending.holdAtCap(roster.desk(desk.name), signal));
  operations.handle(raiseCap, ({ desk, usd }) =>
    spending.raise(desk === undefined ? undefined : office.definition(desk).name, usd),
  );
  reload();
}

/** Books what the processes spend, and holds desks back at their caps. */
class Spending {
  private readonly books: Books;
  private readonly notices: Notices;
  /** The desks that a cap holds. */
  private readonly paused = new Set<LiveDesk>();
  private readonly reviews = new EventEmitter<{ done: [] }>().setMaxListeners(0);

  constructor(private readonly office: Office) {
    this.books = new Books(office.folder, () => office.team);
    this.notices = office.needs.notices('budget');
  }

  get holdsWork(): boolean {
    return [...this.paused].some((desk) => desk.status.queued > 0 || desk.work);
  }

  reload(): void {
    this.admit();
    this.enrolHeld();
    this.books.budget.remember();
  }

  /** A desk that is new to the roster may be newer than the caps as last read. */
  admit(): void {
    this.books.forgetCaps();
    this.review();
  }

  refuseAtCap(account: Account): void {
    const cap = pausingCap(this.books.today().caps, account.desk);
    const desk = this.office.roster.all().find(({ name }) => name === account.desk);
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

  raise(desk: string | undefined, usd?: number): Standing {
    const capOf = ({ caps }: CostToday): Standing | undefined =>
      caps.find((cap) => cap.desk === desk);
    const before = this.books.today();
    const cap = capOf(before);
    const raised = usd ?? (cap && raisedUsd(cap));
    // A click on a cap that only warns must not make it one that holds.
    const isDefault =
      usd === undefined && before.caps.every((other) => other.desk !== desk || other.isDefault);
    if (raised !== undefined) this.books.budget.raise(before.day, { desk, usd: raised, isDefault });
    this.reload();
    const standing = capOf(this.books.today());
    if (!standing) throw new InputError(t('{0} has no cap of its own to raise.', desk ?? ''));
    return standing;
  }

  book(charge: Charge): void {
    this.books.add(charge);
    this.review();
    this.enrolHeld();
  }

  /** Only a desk on the roster has a state to show. A cap of 0 is no news until it holds work back. */
  private enrolHeld(): void {
    const { team, roster } = this.office;
    const caps = this.books.today().caps.filter(({ spentUsd }) => spentUsd > 0);
    for (const { name } of team.desks) if (pausingCap(caps, name)) roster.desk(name);
  }

  private review(): void {
    const today = this.books.today();
    const holding = new Set<Standing>();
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

  private offerToRaise(cap: Standing): Notice {
    const label = t('Raise to {0} for Today', formatUsd(raisedUsd(cap)));
    return {
      key: JSON.stringify([cap.desk, cap.usd]),
      ...noticeOf(cap),
      choices: [
        { id: 'raise', label, approves: true, act: () => this.raise(cap.desk) },
        { id: 'wait', label: t('Wait Until Tomorrow'), approves: false },
      ],
    };
  }

  /** Each comes once a day, however many offices there are, and goes when it no longer applies. */
  private warnings({ day, caps }: CostToday): Notice[] {
    return caps
      .filter(({ level }) => level === 'near' || level === 'passed')
      .map((cap) => ({ key: JSON.stringify([cap.desk, cap.usd, cap.level]), ...noticeOf(cap) }))
      .filter(({ key }) => this.notices.has(key) || this.books.budget.isNews(day, key));
  }
}

function noticeOf(cap: Standing): { desk: string; title: string } {
  return cap.desk
    ? { desk: cap.desk, title: describeStanding(cap) }
    : { desk: '', title: headlineOf(cap) };
}
