import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import { commandGroupsOf } from '../../../base/process-tree';
import type { Session } from '../../../core/agent/agent';
import type { AgentEvent } from '../../../core/agent/events';
import type { Permission, PermissionRequest, Verdict } from '../../../core/agent/host';
import type { ToolCall, ToolKind } from '../../../core/agent/tool-use';
import type { Work } from '../../../core/desk/work';
import type { Notices } from '../../../core/needs/notices';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Office } from '../../../core/office/office';
import type { Heading } from '../change';
import { noCopyText } from '../prompts';
import type { Activity } from '../under-way';
import { newChangeId } from '../undo';
import type { Changes } from './changes';

/** A subagent's calls come one by one, and Desks' own tools make their own kind of record. */
const changesNothing: readonly ToolKind[] = [
  ...(['read', 'web-page', 'web-search', 'question'] as const),
  ...(['subagent', 'desks', 'internal'] as const),
];

/** A terminal does not say when a call has ended, so it counts as running until the next, or this long. */
const terminalCallMs = 120_000;

/** Nothing tells when a process that a command left behind has ended. */
const checkProcessesEveryMs = 1000;

interface Running {
  activity: Activity;
  work: Work | undefined;
  session: Session | undefined;
  /** A subagent's call, and a background task, may outlast the desk's turn. */
  endsWithTurn: boolean;
}

/** Tells the tracker when each call that may change files begins and ends. */
export class Calls {
  /** By the id of the call or background task, or `group:ID`, or `terminal:DESK`. */
  private readonly running = new Map<string, Running>();
  /** What runs in the background comes from the latest command of its process. */
  private readonly latestCommands = new WeakMap<Session, Running>();
  private readonly taskIds = new WeakMap<Session, string[]>();
  private readonly processChecks = new WeakMap<Session, NodeJS.Timeout>();
  private readonly followed = new WeakSet<Session>();
  private readonly terminals = new Map<string, { change: Heading; timer: NodeJS.Timeout }>();
  /** Work that is over, and whose change is complete once none of its calls runs any more. */
  private readonly finished = new Map<Work, Heading>();
  private readonly notices: Notices;

  constructor(
    private readonly office: Office,
    private readonly changes: Changes,
  ) {
    const { guards, roster } = office;
    this.notices = office.needs.notices('changes');
    guards.add('record', (call, by) => this.begin(call, by));
    guards.prompt = (request, ask) => this.prompt(request, ask);
    roster.on('event', ({ session }, event) => this.hear(session, event));
    roster.on('finished', ({ name }, work) => {
      this.finished.set(work, changes.headingOf(name, work));
      this.endWhere(() => false);
    });
  }

  private async begin(call: ToolCall, by: DeskAtWork): Promise<Verdict | undefined> {
    const { changes } = this;
    const { name: desk } = by.desk;
    const { session } = this.office.roster.desk(desk);
    const key = session ? call.id : `terminal:${desk}`;
    if (!session) this.endWhere((_, other) => other === key);
    if (changesNothing.includes(call.kind)) return undefined;

    const wanted = {
      change: by.work ? changes.headingOf(desk, by.work) : this.looseChange(desk),
      roots: changes.rootsFor(by.folder),
      paths: changes.writesOf(call, desk),
      isExact: call.kind === 'write',
    };
    try {
      const activity = await changes.tracker.begin(wanted);
      if (!wanted.isExact) this.notices.withdraw('no-copy');
      if (!session) activity.state = 'background';
      this.add(
        key,
        { activity, work: by.work, session, endsWithTurn: !call.bySubagent },
        call.signal,
      );
      return undefined;
    } catch (error) {
      return { decision: 'deny', reason: this.refusal(desk, error) };
    }
  }

  private add(key: string, running: Running, signal: AbortSignal): void {
    const { session, activity } = running;
    this.running.set(key, running);
    if (!session) return;
    if (!activity.isExact) this.latestCommands.set(session, running);
    // It was called off while its copy was being made, so no result will follow.
    if (signal.aborted) this.endWhere((one) => one === running);
    if (this.followed.has(session)) return;
    this.followed.add(session);
    void session.ended.then(() => {
      this.latestCommands.delete(session);
      this.endWhere((one) => one.session === session);
    });
  }

  /** What the user does while a prompt waits is the user's, and needs a copy before the call runs. */
  private async prompt(
    { id, signal }: PermissionRequest,
    ask: () => Promise<Permission>,
  ): Promise<Permission> {
    const waiting = this.running.get(id);
    if (!waiting) return ask();
    const { tracker } = this.changes;
    this.running.delete(id);
    tracker.cancel(waiting.activity);
    const permission = await ask();
    if (!permission.isAllowed) return permission;
    try {
      this.add(id, { ...waiting, activity: await tracker.begin(waiting.activity) }, signal);
      return permission;
    } catch (error) {
      return { isAllowed: false, reason: this.refusal(waiting.activity.change.desk, error) };
    }
  }

  private hear(session: Session | undefined, event: AgentEvent): void {
    if (session && event.type === 'tasks') {
      const commands = event.tasks.filter(({ isSubagent }) => !isSubagent);
      this.taskIds.set(
        session,
        commands.map(({ id }) => id),
      );
    }
    // First, so that no write falls between a command and what it leaves running.
    if (session && ['tasks', 'tool-result', 'turn-ended'].includes(event.type)) {
      this.followBackground(session);
    }
    if (event.type === 'tool-result' && this.running.has(event.id)) {
      this.endWhere((_, key) => key === event.id);
    }
    if (event.type === 'turn-ended')
      this.endWhere((one) => one.session === session && one.endsWithTurn);
  }

  /** Follows the tasks that the agent reports, and the processes that it does not, as after `&`. */
  private followBackground(session: Session): void {
    const command = this.latestCommands.get(session);
    if (!command) return;
    const groups = session.pid === undefined ? [] : commandGroupsOf(session.pid);
    const keys = [...(this.taskIds.get(session) ?? []), ...groups.map((id) => `group:${id}`)];
    for (const key of keys.filter((one) => !this.running.has(one))) {
      const activity = this.changes.tracker.continueInBackground(command.activity);
      this.running.set(key, { ...command, activity, endsWithTurn: false });
    }
    this.endWhere(
      (one, key) =>
        one.session === session && one.activity.state === 'background' && !keys.includes(key),
    );
    clearTimeout(this.processChecks.get(session));
    if (groups.length === 0) return;
    const check = (): void => {
      try {
        this.followBackground(session);
      } catch (error) {
        console.error(error);
      }
    };
    this.processChecks.set(session, setTimeout(check, checkProcessesEveryMs).unref());
  }

  private endWhere(isOver: (running: Running, key: string) => boolean): void {
    const over = [...this.running].filter(([key, running]) => isOver(running, key));
    for (const [key] of over) this.running.delete(key);
    const { tracker } = this.changes;
    for (const [, { activity }] of over) tracker.end(activity).catch(console.error);

    // A server that work has left running does not keep its change open.
    const busy = [...this.running.values()].filter(({ activity }) => activity.state === 'running');
    for (const [work, change] of this.finished) {
      if (busy.some((running) => running.work === work)) continue;
      this.finished.delete(work);
      this.announce(change, work);
    }
  }

  /** For calls that belong to no work, as in a terminal: one change until the desk has been quiet. */
  private looseChange(desk: string): Heading {
    const begun = this.terminals.get(desk);
    clearTimeout(begun?.timer);
    const change = begun?.change ?? { id: newChangeId(), at: Date.now(), desk };
    const close = (): void => {
      this.terminals.delete(desk);
      this.endWhere((_, key) => key === `terminal:${desk}`);
      this.announce(change);
    };
    this.terminals.set(desk, { change, timer: setTimeout(close, terminalCallMs).unref() });
    return change;
  }

  private announce(change: Heading, work?: Work): void {
    const { changes } = this;
    changes.tracker
      .catchUp(change)
      .then(() => changes.announce(change, work))
      .catch(console.error);
  }

  private refusal(desk: string, error: unknown): string {
    const cause = messageOf(error);
    const title = t(
      'Desks cannot change files, since the copy for undo cannot be made: {0}',
      cause,
    );
    this.notices.tell({ key: 'no-copy', desk, title });
    return noCopyText(cause);
  }
}
