import { EventEmitter } from 'node:events';
import { t } from '@vscode/l10n';
import { closedHost, type Host, type ToolCall, type Verdict } from '../../agents/claude/host';
import { inheritedEnvironment, selectInstall } from '../../agents/claude/installs';
import { barePlan, withDefinition, type LaunchPlan } from '../../agents/claude/plan';
import { preloadsOf, type BriefingPart } from '../../agents/claude/preloads';
import { Session } from '../../agents/claude/session';
import { deniedToolsOf, ownToolPrefix } from '../../agents/claude/tools';
import { joinBriefing, teamBriefing } from '../desk/briefing';
import type { LiveDesk } from '../desk/desk';
import { askUser } from '../needs/permission';
import type { Work } from '../desk/work';
import { InputError, Refusal } from '../../base/errors';
import { shownPath } from '../../base/paths';
import { allowedCommands } from '../../features/gate/approvals';
import { requireDesk } from '../team/names';
import type { Desk } from '../team/team';
import type { Office } from './office';

type Awaitable<T> = T | Promise<T>;

/** A desk's definition, and the work that it is on or is being woken for. */
export interface Occasion {
  desk: Desk;
  work?: Work;
}

/** On whose account a process runs. */
export interface Account {
  desk: string;
  /** What it is working for at the moment, such as `ticket:ID`. */
  subject(): string | undefined;
}

export type Guard = (call: ToolCall, occasion: Occasion) => Awaitable<Verdict | undefined>;

type Pacer = (signal: AbortSignal, occasion: Occasion) => Promise<void>;

/** Starts Claude Code processes, with all that the features add to them. */
export class Launcher extends EventEmitter<{
  /** Every process that can cost money, before its first message. */
  session: [session: Session, account: Account];
}> {
  /** In a rehearsal, what takes the place of the inherited environment. */
  rehearsal?: Record<string, string>;

  private readonly briefers: ((desk: Desk) => Awaitable<BriefingPart[]>)[] = [];
  private readonly shapers: ((plan: LaunchPlan, occasion: Occasion) => Awaitable<void>)[] = [];
  private readonly guards: Guard[] = [];
  private readonly pacers: Pacer[] = [];
  private readonly sessions = new Set<Session>();
  private setUp: Promise<void> = Promise.resolve();

  constructor(private readonly office: Office) {
    super();
  }

  /** Lets no desk start until `setUp` has finished. */
  holdUntil(setUp: () => Promise<void>): Promise<void> {
    return (this.setUp = Promise.resolve().then(setUp));
  }

  /** Adds to what a desk is told at each start and resume. Parts that changed are sent again after compaction. */
  brief(parts: (desk: Desk) => Awaitable<BriefingPart[]>): void {
    this.briefers.push(parts);
  }

  /** Adjusts the plan of each desk's process. Throwing refuses the launch, with that message. */
  shape(adjust: (plan: LaunchPlan, occasion: Occasion) => Awaitable<void>): void {
    this.shapers.push(adjust);
  }

  /** Sees each tool call of a desk or its subagents, and may take as long as it needs. */
  guard(guard: Guard): void {
    this.guards.push(guard);
  }

  /** May hold back the model call that follows a failed tool call, which no guard may have seen. */
  pace(pacer: Pacer): void {
    this.pacers.push(pacer);
  }

  /** Runs the guards in order. The first denial stands; `ask` beats `allow`; a changed input is passed on. */
  async judge(call: ToolCall, occasion: Occasion): Promise<Verdict> {
    let verdict: Exclude<Verdict, { decision: 'deny' }> = {};
    for (const guard of this.guards) {
      const next: Verdict | undefined = await guard(
        { ...call, input: verdict.input ?? call.input },
        occasion,
      );
      if (next?.decision === 'deny') return next;
      verdict = {
        decision: verdict.decision === 'ask' ? 'ask' : (next?.decision ?? verdict.decision),
        input: next?.input ?? verdict.input,
        isApproved: next?.isApproved ?? verdict.isApproved,
      };
    }
    return verdict;
  }

  /** Exactly what the desk would be told if it started now. */
  async briefingOf(desk: Desk): Promise<BriefingPart[]> {
    const added = await Promise.all(this.briefers.map(async (parts) => parts(desk)));
    return [
      { title: 'Your instructions', text: desk.body },
      teamBriefing(this.office.team, desk),
      ...preloadsOf(desk),
      ...added.flat(),
    ].filter(({ text }) => text !== '');
  }

  /** A plan for a process with no tools, to adjust and pass to `launch`. */
  async barePlan(name: string, cwd = this.office.folder): Promise<LaunchPlan> {
    const env = {
      ...(this.rehearsal ?? inheritedEnvironment()),
      DESKS_DESK: name,
      DESKS_FOLDER: this.office.folder,
    };
    const plan = barePlan({ name, cwd, env, install: await selectInstall() });
    return this.rehearsal ? { ...plan, settingSources: [] } : plan;
  }

  /** The plan of a desk's process: its definition, its briefing, and what the features add. */
  async planFor(occasion: Occasion, briefing?: BriefingPart[]): Promise<LaunchPlan> {
    const { desk } = occasion;
    if (desk.deskProblem) {
      const { line, message } = desk.deskProblem;
      const file = shownPath(this.office.folder, desk.file);
      throw new InputError(t('{0}, line {1}: {2}', file, line, message));
    }
    const plan = withDefinition(await this.barePlan(desk.name, desk.cwd), desk, this.office.trust);
    plan.instructions = joinBriefing(briefing ?? (await this.briefingOf(desk)));
    if (this.rehearsal) plan.settingSources = [];
    for (const adjust of this.shapers) await adjust(plan, occasion);
    return plan;
  }

  /** Starts a process. With no account it is not metered, which only a rehearsal may be. */
  launch(plan: LaunchPlan, account: Account | undefined, host: Host = closedHost): Session {
    if (this.office.lifetime.isClosing) throw new Refusal(t('The office was closed.'));
    const session = new Session(plan, host);
    this.sessions.add(session);
    void session.ended.then(() => this.sessions.delete(session));
    try {
      this.office.children.track(session.pid, session.ended);
      if (account) this.emit('session', session, account);
    } catch (error) {
      void session.stop();
      throw error;
    }
    return session;
  }

  async launchDesk(
    live: LiveDesk,
    { resume, work }: { resume?: string; work?: Work },
  ): Promise<Session> {
    await this.setUp;
    const { office } = this;
    const desk = requireDesk(office.reloadTeam(), live.name);
    const briefing = await this.briefingOf(desk);
    const plan = { ...(await this.planFor({ desk, work }, briefing)), resume };
    const account = { desk: desk.name, subject: () => live.work?.message.subject };
    // With no tool left, as in most jobs, the process need not connect to the office's server.
    const denied = deniedToolsOf(plan.cap);
    const approved = new Set<string>();
    let update: Promise<string> | undefined;

    const session = this.launch(plan, account, {
      tools: office.operations
        .toolsOf(desk)
        .filter(({ name }) => !denied.includes(ownToolPrefix + name)),
      guard: async (call) => {
        const verdict = await this.judge(call, { desk, work: live.work });
        if (verdict.decision === 'allow' && verdict.isApproved) approved.add(call.id);
        return verdict;
      },
      pace: async (signal) => {
        for (const pacer of this.pacers) await pacer(signal, { desk, work: live.work });
      },
      askPermission: async (request) =>
        approved.delete(request.id)
          ? { isAllowed: true }
          : askUser(office.needs, desk.name, request, allowedCommands(office.folder)),
      afterCompaction: () => (update ??= this.changesSince(briefing, desk)),
    });
    session.on('event', ({ type }) => {
      if (type === 'compacted') update = undefined;
    });
    void session.ended.then(() => office.needs.withdraw(desk.name));
    return session;
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.sessions].map((session) => session.stop()));
  }

  /** The system prompt stays as it was at the start, and a summary may drop what was written since. */
  private async changesSince(given: BriefingPart[], desk: Desk): Promise<string> {
    const changed = (await this.briefingOf(desk)).filter(
      ({ title, text }) => !given.some((part) => part.title === title && part.text === text),
    );
    if (changed.length === 0) return '';
    return `These parts of your briefing have changed, and replace the earlier ones.\n\n${joinBriefing(changed)}`;
  }
}
