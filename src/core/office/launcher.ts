import { EventEmitter } from 'node:events';
import { t } from '@vscode/l10n';
import { InputError, Refusal } from '../../base/errors';
import { shownPath } from '../../base/paths';
import type { Session } from '../agent/agent';
import { closedHost, type Host } from '../agent/host';
import type { Spec, BriefingPart } from '../agent/spec';
import { joinBriefing, teamBriefing } from '../desk/briefing';
import type { LiveDesk } from '../desk/desk';
import type { Work } from '../desk/work';
import { askUser, type LastingAnswers } from '../needs/permission';
import { requireDesk } from '../team/names';
import type { Desk } from '../team/team';
import type { Office } from './office';

type Awaitable<T> = T | Promise<T>;

/** A desk, and the work that it is on or is being woken for. */
export interface DeskAtWork {
  desk: Desk;
  work?: Work;
  /** The working folder: the desk's own, unless the work has another. */
  folder: string;
}

export function deskAtWork(desk: Desk, work?: Work): DeskAtWork {
  return { desk, work, folder: work?.message.folder ?? desk.cwd };
}

/** On whose account a process runs. */
export interface Account {
  desk: string;
  /** What it is working for at the moment, such as `ticket:ID`. */
  subject(): string | undefined;
}

/** Starts the agent's processes, with all that the features add to them. */
export class Launcher extends EventEmitter<{
  /** Every process that can cost money, before its first message. */
  session: [session: Session, account: Account];
}> {
  /** In a rehearsal, what takes the place of the inherited environment. */
  rehearsal?: Record<string, string>;

  lastingAnswers?: LastingAnswers;
  /** Decides on a sandboxed command's connection to a host that is not open. */
  mayConnect?: (host: string, by: DeskAtWork, signal: AbortSignal) => Promise<boolean>;
  private readonly briefers: ((desk: Desk) => Awaitable<BriefingPart[]>)[] = [];
  private readonly adjusters: ((spec: Spec, by: DeskAtWork) => Awaitable<void>)[] = [];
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

  /** Adjusts the spec of each desk's process. Throwing refuses the launch, with that message. */
  beforeLaunch(adjust: (spec: Spec, by: DeskAtWork) => Awaitable<void>): void {
    this.adjusters.push(adjust);
  }

  /** Exactly what the desk would be told if it started now. */
  async briefingOf(desk: Desk): Promise<BriefingPart[]> {
    const added = await Promise.all(this.briefers.map(async (parts) => parts(desk)));
    return [
      { title: 'Your instructions', text: desk.body },
      teamBriefing(this.office.team, desk),
      ...this.office.agent.preloads(desk),
      ...added.flat(),
    ].filter(({ text }) => text !== '');
  }

  /** The spec of a process with no tools and no stored conversation, to adjust and launch. */
  bareSpec(name: string, cwd = this.office.folder): Spec {
    const { agent, folder, trust } = this.office;
    return {
      ...{ name, cwd, trust },
      env: { ...(this.rehearsal ?? agent.environment()), DESKS_DESK: name, DESKS_FOLDER: folder },
      pinnedEnv: {},
      hidden: { paths: [], variables: [] },
      instructions: '',
      settings: this.rehearsal ? 'none' : 'user',
      withoutPlugins: [],
      isStored: false,
    };
  }

  /** The spec of a desk's process: its definition, its briefing, and what the features add. */
  async specFor(by: DeskAtWork, briefing?: BriefingPart[]): Promise<Spec> {
    const { desk } = by;
    if (desk.deskProblem) {
      const { line, message } = desk.deskProblem;
      const file = shownPath(this.office.folder, desk.file);
      throw new InputError(t('{0}, line {1}: {2}', file, line, message));
    }
    const spec: Spec = {
      ...this.bareSpec(desk.name, by.folder),
      definition: desk,
      instructions: joinBriefing(briefing ?? (await this.briefingOf(desk))),
      isStored: true,
    };
    if (spec.trust.trusted && !this.rehearsal) spec.settings = 'folder';
    for (const adjust of this.adjusters) await adjust(spec, by);
    return spec;
  }

  /** Starts a process. With no account it is not metered, which only a rehearsal may be. */
  async launch(spec: Spec, account: Account | undefined, host = closedHost): Promise<Session> {
    const { agent, children } = this.office;
    this.refuseIfClosing();
    const session = await agent.start(spec, host);
    this.sessions.add(session);
    void session.ended.then(() => this.sessions.delete(session));
    try {
      this.refuseIfClosing();
      children.track(session.pid, session.ended);
      if (account) this.meter(session, account);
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
    const { guards, needs, operations } = office;
    const desk = requireDesk(office.reloadTeam(), live.name);
    const woken = deskAtWork(desk, work);
    const briefing = await this.briefingOf(desk);
    const spec = { ...(await this.specFor(woken, briefing)), resume };
    const now = (): DeskAtWork => ({ ...woken, work: live.work });
    // The cost of a last call can come just after its work has ended.
    let latest = work;
    const subject = (): string | undefined => (latest = live.work ?? latest)?.message.subject;

    const approved = new Set<string>();
    // Desks makes these ask, not a rule of the user's, so they can be answered for good.
    const unsandboxed = new Set<string>();
    let update: Promise<string> | undefined;
    const host: Host = {
      tools: operations.toolsOf(desk),
      async guard(call) {
        const verdict = await guards.check(call, now());
        if (verdict.decision === 'allow' && verdict.isApproved) approved.add(call.id);
        if (verdict.decision === 'ask' && call.isOnlyBlanketAllowed && call.ruling !== 'ask')
          unsandboxed.add(call.id);
        if (verdict.decision === 'deny') return verdict;
        return { ...verdict, note: live.news.take(live.work?.conversation) };
      },
      afterFailedCall: (signal) => guards.waitAfterFailedCall(signal, now()),
      askPermission: async (request) => {
        if (approved.delete(request.id)) return { isAllowed: true };
        if (request.kind === 'connection') {
          const isAllowed = await this.mayConnect?.(request.host ?? '', now(), request.signal);
          return isAllowed ? { isAllowed } : { isAllowed: false, reason: 'The user said no.' };
        }
        const shown = unsandboxed.delete(request.id)
          ? {
              ...request,
              canRemember: true,
              reason: t('No sandbox limits what this command can do.'),
            }
          : request;
        return guards.prompt(shown, () => askUser(needs, desk.name, shown, this.lastingAnswers));
      },
      afterCompaction: () => (update ??= this.changesSince(briefing, desk)),
    };
    const session = await this.launch(spec, { desk: desk.name, subject }, host);
    session.onEvent(({ type }) => {
      if (type === 'compacted') update = undefined;
    });
    void session.ended.then(() => needs.withdraw(desk.name));
    return session;
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.sessions].map((session) => session.stop()));
  }

  private refuseIfClosing(): void {
    if (this.office.lifetime.isClosing) throw new Refusal(t('The office was closed.'));
  }

  private meter(session: Session, account: Account): void {
    this.emit('session', session, account);
    session.onEvent((event) => {
      if (event.type !== 'usage') return;
      const { usd, isBilled: metered } = event;
      this.office.emit('charge', { desk: account.desk, subject: account.subject(), usd, metered });
    });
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
