import { EventEmitter } from 'node:events';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { InputError, Refusal } from '../../base/errors';
import { shownPath } from '../../base/paths';
import type { Session } from '../agent/agent';
import { closedHost, type Enclosures, type Host } from '../agent/host';
import type { Spec, BriefingPart } from '../agent/spec';
import type { ToolCall } from '../agent/tool-use';
import { Briefing } from '../desk/briefing';
import { joinBriefing } from '../desk/briefing-changes';
import type { Waking } from '../desk/context';
import { deskFolder } from '../desk/conversations';
import type { LiveDesk } from '../desk/desk';
import { teamBriefing } from '../desk/team-briefing';
import type { Prompt, Work } from '../desk/work';
import { askUser, type LastingAnswers } from '../needs/permission';
import { findDesk, requireDesk } from '../team/names';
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
  /** Reads for desks what their own tools would not: attachments and spreadsheets. */
  reader?: {
    enclosuresOf(
      message: Pick<Prompt, 'from' | 'text'>,
      by: DeskAtWork,
    ): Promise<Enclosures> | undefined;
    readUnreadable(call: ToolCall, by: DeskAtWork): Promise<string | undefined>;
  };
  private readonly briefers: ((desk: Desk) => BriefingPart[])[] = [];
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

  /** Adds to what a desk is told. It is asked before each message, and what has changed goes along. */
  brief(parts: (desk: Desk) => BriefingPart[]): void {
    this.briefers.push(parts);
  }

  /** Adjusts the spec of each desk's process. Throwing refuses the launch, with that message. */
  beforeLaunch(adjust: (spec: Spec, by: DeskAtWork) => Awaitable<void>): void {
    this.adjusters.push(adjust);
  }

  /** Exactly what a conversation of the desk would be told if it began now. */
  briefingOf(desk: Desk): BriefingPart[] {
    return withDefinition(desk, this.additionsFor(desk));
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
  async specFor(by: DeskAtWork, additions?: BriefingPart[]): Promise<Spec> {
    const { desk } = by;
    if (desk.deskProblem) {
      const { line, message } = desk.deskProblem;
      const file = shownPath(this.office.folder, desk.file);
      throw new InputError(t('{0}, line {1}: {2}', file, line, message));
    }
    const parts = withDefinition(desk, additions ?? this.additionsFor(desk));
    const spec: Spec = {
      ...this.bareSpec(desk.name, by.folder),
      definition: desk,
      instructions: joinBriefing(parts.filter(({ changesOften }) => !changesOften)),
      situation: joinBriefing(parts.filter(({ changesOften }) => changesOften)),
      notesFolder: path.join(deskFolder(this.office.state, desk.name), 'notes'),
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

  async launchDesk(live: LiveDesk, { conversation, resume, work }: Waking): Promise<Session> {
    await this.setUp;
    const { office } = this;
    const { guards, needs, operations } = office;
    const desk = requireDesk(office.reloadTeam(), live.name);
    const woken = deskAtWork(desk, work);
    const briefing = new Briefing(
      deskFolder(office.state, desk.name),
      { key: conversation, isResumed: resume !== undefined },
      () => this.additionsFor(findDesk(office.team, desk.name) ?? desk),
    );
    const spec = { ...(await this.specFor(woken, briefing.opening)), resume };
    const now = (): DeskAtWork => ({ ...woken, work: live.work });
    // The cost of a last call can come just after its work has ended.
    let latest = work;
    const subject = (): string | undefined => (latest = live.work ?? latest)?.message.subject;

    const approved = new Set<string>();
    // Desks makes these ask, not a rule of the user's, so they can be answered for good.
    const unsandboxed = new Set<string>();
    const host: Host = {
      tools: operations.toolsOf(desk),
      async guard(call) {
        const verdict = await guards.check(call, now());
        if (verdict.decision === 'allow' && verdict.isApproved) approved.add(call.id);
        if (verdict.decision === 'ask' && call.isOnlyBlanketAllowed && call.ruling !== 'ask')
          unsandboxed.add(call.id);
        if (verdict.decision === 'deny') return verdict;
        const changes = call.bySubagent === undefined && briefing.takeUrgentChanges();
        const notes = [live.news.take(live.work?.conversation), changes].filter(Boolean);
        return { ...verdict, note: notes.join('\n\n') || undefined };
      },
      enclosuresOf: (message) => this.reader?.enclosuresOf(message, now()),
      readUnreadable: async (call) => this.reader?.readUnreadable(call, now()),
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
        const permission = await guards.prompt(shown, () =>
          askUser(office, desk.name, shown, this.lastingAnswers),
        );
        if (permission.isAllowed && permission.answers)
          live.history.answered(request.id, permission.answers);
        return permission;
      },
      afterCompaction: () => Promise.resolve(briefing.afterCompaction()),
    };
    const session = await this.launch(spec, { desk: desk.name, subject }, host);
    live.briefing = briefing;
    session.onEvent((event) => briefing.follow(event));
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
      const { usd, isBilled: metered, input } = event;
      const subject = account.subject();
      this.office.emit('charge', { desk: account.desk, subject, usd, metered, input });
    });
  }

  /** All of a desk's briefing but its definition. */
  private additionsFor(desk: Desk): BriefingPart[] {
    return [
      ...this.office.agent.preloads(desk),
      teamBriefing(this.office.team, desk),
      ...this.briefers.flatMap((parts) => parts(desk)),
    ].filter(({ text }) => text !== '');
  }
}

/** In the order of the system prompt. */
function withDefinition({ body }: Desk, additions: readonly BriefingPart[]): BriefingPart[] {
  return [
    ...(body === '' ? [] : [{ title: 'Your instructions', text: body }]),
    ...additions.filter(({ changesOften }) => !changesOften),
    ...additions.filter(({ changesOften }) => changesOften),
  ];
}
