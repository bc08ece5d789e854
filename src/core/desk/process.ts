import { t } from '@vscode/l10n';
import type { Session } from '../agent/agent';
import type { AgentEvent, Trouble } from '../agent/events';
import { toolLabel } from '../agent/tool-label';
import { Background } from './background';
import type { PassingTrouble } from './retries';
import { notSignedIn, rateLimited, type Obstacle } from './state';
import type { DeskStatus } from './status';
import type { Prompt, QueuedPrompt, Outcome, Work } from './work';

interface Turn {
  /** Missing for a turn that the process began by itself. */
  queued?: QueuedPrompt;
  work?: Work;
  isTaken: boolean;
  /** Whether Desks cut it short, to carry on later. */
  isSuspended: boolean;
  /** Whether it is to end before its next step, for a message that steers its work. */
  isYielding?: boolean;
  /** Whether that may have ended a background task, even if the turn itself just got to its end. */
  cutsTasks?: boolean;
  /** Whether it has read a subagent's report on the way. */
  hasReadSubagent?: boolean;
  activity?: string;
  trouble?: { trouble: Trouble; until?: number; attempt?: number };
  /** Lets its work end, unless something else keeps it open. */
  release(): void;
}

export interface ProcessOwner {
  changed(): void;
  failed(obstacle: Obstacle): void;
  retryLater(trouble: PassingTrouble): void;
  isSteered(work: Work): boolean;
}

export const carryOn: Prompt = {
  from: 'office',
  text: 'Carry on.',
  card: { kind: 'limit-lifted' },
  note: '[Desks] You were held up, and may now go on. Continue the work above from where you stopped. If your last step did not run, the user did not reject it: it is still wanted.',
};

/** One process of a desk, from waking to sleep: it runs one turn at a time in one conversation. */
export class DeskProcess {
  readonly background: Background;
  /** Set when the process should be replaced at the next chance. */
  isStale = false;
  /** The characters that have gone into its conversation since `takeGrowth`. */
  private growth = 0;
  private turn?: Turn;
  private latestWork?: Work;

  constructor(
    readonly session: Session,
    readonly conversation: string,
    private readonly owner: ProcessOwner,
  ) {
    this.background = new Background(() => owner.changed());
  }

  /** The work that the process is on, in a turn or in the background. */
  get work(): Work | undefined {
    return this.turn ? this.turn.work : this.background.awaited?.work;
  }

  get isInTurn(): boolean {
    return this.turn !== undefined || this.background.expectsTurn;
  }

  /** Whether ending the process would lose nothing but commands that no work waits for. */
  get isIdle(): boolean {
    return !this.isInTurn && !this.background.awaited;
  }

  get activity(): string | undefined {
    const attempt = this.turn?.trouble?.attempt;
    return attempt ? t('Cannot reach the model (attempt {0})', attempt) : this.turn?.activity;
  }

  /** What clients see of it, once it runs. */
  get status(): Pick<DeskStatus, 'process' | 'tasks'> {
    const { pid, binary, version, credential } = this.session;
    const { tasks } = this.background;
    if (!pid) return {};
    return { process: { pid, binary, version, credential }, ...(tasks.length > 0 && { tasks }) };
  }

  /** A rate limit that Claude Code is waiting out by itself. */
  get obstacle(): Obstacle | undefined {
    const { trouble, until } = this.turn?.trouble ?? {};
    return trouble === 'rate-limit' && until ? rateLimited(until) : undefined;
  }

  /** Claude Code merges messages that queue up, so there is only ever one in flight. */
  send(queued: QueuedPrompt): void {
    const { id, prompt, work } = queued;
    work.conversation = this.conversation;
    work.isBegun = true;
    this.growth += prompt.text.length + prompt.note.length;
    // Whether it steers is settled now.
    work.steers = work.steered;
    this.latestWork = work.steers ?? work;
    this.turn = {
      queued,
      work: this.latestWork,
      isTaken: false,
      isSuspended: false,
      release: () => work.finishPrompt(),
    };
    if (prompt.isCompaction) this.session.sendCompaction(id);
    else this.session.send({ id, from: prompt.from, text: prompt.text, note: prompt.note });
  }

  /** Has the turn end before its next step. */
  yieldTurn(): void {
    if (!this.turn) return;
    this.turn.isYielding = true;
    this.session.yieldTurn();
  }

  /** See `Session.endTurnAfter`. Whoever has steered this turn is still owed a reply. */
  endTurnAfter(callId: string, answer: string): void {
    if (!this.turn?.queued?.work.steers) this.session.endTurnAfter(callId, answer);
  }

  /** Cuts the turn short, and queues its work to be carried on. */
  async suspend(): Promise<void> {
    const { turn } = this;
    if (!turn) return;
    turn.isSuspended = true;
    turn.trouble = undefined;
    turn.cutsTasks ||= turn.work && this.background.awaitsSubagent(turn.work);
    await this.session.suspend();
  }

  /** Like `suspend`, but also ends what the work runs in the background, so that the process is free. */
  async setAside(work: Work): Promise<void> {
    const tasks = this.background.idsOf(work);
    if (this.turn?.work === work) {
      Object.assign(this.turn, { isSuspended: true, cutsTasks: tasks.length > 0 });
      this.background.giveUp(tasks);
      return this.session.interrupt(tasks);
    }
    if (tasks.length > 0) work.add(carryOn);
    this.background.giveUp(tasks);
    await Promise.allSettled(tasks.map((id) => this.session.stopTask(id)));
  }

  /** Ends the work that depends on this process. */
  abandon(outcome: Outcome): void {
    this.turn?.work?.end(outcome);
    this.background.abandon((work) => work.end(outcome));
  }

  takeGrowth(): number {
    const { growth } = this;
    this.growth = 0;
    return growth;
  }

  handle(event: AgentEvent): void {
    if (event.type === 'text' || event.type === 'tool-result') this.growth += event.text.length;
    if (event.type === 'tool-call') this.growth += JSON.stringify(event.input).length;
    if (event.type === 'turn-started') this.turn ??= this.ownTurn();
    if (event.type === 'tasks') this.background.update(event.tasks, this.work);
    if (event.type === 'idle') this.background.markAllRead();
    if (this.turn) this.advance(this.turn, event);
    if (!this.turn) this.background.startWaiting();
  }

  /** A turn that the process begins by itself, to read a task's report. */
  private ownTurn(): Turn {
    const work = this.background.reportingWork ?? this.latestWork;
    const continuation = work?.keepOpen();
    const release = (): void => {
      this.background.markRead();
      continuation?.release();
    };
    return { work, isTaken: true, isSuspended: false, release };
  }

  /** What is said while a subagent is awaited only stands in for the answer. Anything later adds to it. */
  private takeRemark(work: Work | undefined, text: string): void {
    if (work && !work.isOver && this.background.awaitsSubagent(work)) work.setAnswer(text);
    else work?.addToAnswer(text);
  }

  private advance(turn: Turn, event: AgentEvent): void {
    switch (event.type) {
      case 'turn-started':
        // An interrupt can overtake its message, and then finds no turn to end.
        if (turn.isSuspended || (turn.queued && turn.work?.isOver)) void this.session.interrupt();
        return;
      case 'taken':
        if (turn.isTaken || event.messageId !== turn.queued?.id) return;
        turn.isTaken = true;
        return turn.queued.prompt.onTaken?.();
      case 'text':
      case 'text-delta':
        turn.trouble = turn.activity = undefined;
        return;
      case 'tool-call': {
        const subject = event.summary?.split('\n', 1)[0]?.slice(0, 80) ?? '';
        turn.activity = [toolLabel(event.tool), subject].filter(Boolean).join(': ');
        turn.trouble = undefined;
        return;
      }
      case 'report-read': {
        const read = this.background.markRead(event.taskId);
        if (read?.task.isSubagent && read.work === turn.work) turn.hasReadSubagent = true;
        return;
      }
      case 'trouble':
        return this.troubled(turn, event);
      case 'turn-ended':
        // A report's turn slipped in ahead of our prompt, whose own turn is still to come.
        if (!event.isOwn || turn.isTaken) return this.turnEnded(turn, event);
        if (!event.isError) this.takeRemark(this.background.reportingWork, event.text);
        this.background.markRead();
        return;
      default:
    }
  }

  private troubled(turn: Turn, event: AgentEvent & { type: 'trouble' }): void {
    const known = turn.trouble?.attempt ? undefined : turn.trouble?.until;
    // Once Claude Code gives up, it no longer says that the network was at fault.
    const isStillOutage = event.trouble === 'other' && turn.trouble?.trouble === 'outage';
    const trouble = isStillOutage ? 'outage' : event.trouble;
    turn.trouble = { ...event, trouble, until: event.until ?? known };
    // One refusal may be a token being renewed. After that, Claude Code would retry for minutes.
    if (event.trouble === 'sign-in' && (event.attempt ?? 0) >= 2) {
      this.fail(turn, notSignedIn());
      void this.session.stop();
    }
  }

  private turnEnded(turn: Turn, { text, isError }: AgentEvent & { type: 'turn-ended' }): void {
    const { trouble, until } = turn.trouble ?? {};
    this.turn = undefined;
    if (!isError && !turn.cutsTasks) {
      const steering = turn.queued?.work.steers && turn.queued.work;
      steering?.setAnswer(text);
      // Work that had got to its answer keeps it, since a reply to the user may not repeat it.
      if (steering) turn.work?.addToAnswer(text);
      else if (turn.queued || (turn.hasReadSubagent && !turn.work?.isOver))
        turn.work?.setAnswer(text);
      else this.takeRemark(turn.work, text);
    } else if (turn.isSuspended) {
      turn.work?.add(carryOn);
    } else if (turn.isYielding && !trouble) {
      // The message may have been withdrawn meanwhile.
      if (turn.work && !this.owner.isSteered(turn.work)) turn.work.add(carryOn);
    } else if (trouble === 'rate-limit' || trouble === 'outage') {
      if (!turn.work?.isOver) this.owner.retryLater({ kind: trouble, reason: text, until });
      turn.work?.add(carryOn);
    } else if (!turn.work?.isOver) {
      this.fail(turn, trouble === 'sign-in' ? notSignedIn() : { state: 'failed', detail: text });
    }
    turn.release();
  }

  private fail(turn: Turn, obstacle: Obstacle): void {
    // A new process reads the credentials afresh.
    if (obstacle.state === 'not-signed-in') this.isStale = true;
    turn.work?.end({ ok: false, cause: 'failed', reason: obstacle.detail });
    this.owner.failed(obstacle);
  }
}
