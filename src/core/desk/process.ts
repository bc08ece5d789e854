import { t } from '@vscode/l10n';
import type { Session } from '../agent/agent';
import type { AgentEvent, Trouble } from '../agent/events';
import { Background } from './background';
import { notSignedIn, rateLimited, type Obstacle } from './state';
import type { Letter, QueuedPrompt, Outcome, Work } from './work';

interface Turn {
  /** Missing for a turn that the process began by itself. */
  queued?: QueuedPrompt;
  work?: Work;
  isTaken: boolean;
  /** Whether Desks cut it short, to carry on later. */
  isSuspended: boolean;
  /** Whether that may have ended a background task, even if the turn itself just got to its end. */
  cutsTasks?: boolean;
  activity?: string;
  trouble?: { trouble: Trouble; until?: number; attempt?: number };
  /** Ends this turn's hold on its work. */
  release(): void;
}

export interface ProcessOwner {
  changed(): void;
  obstructed(obstacle: Obstacle): void;
}

/** How long to wait after a rate limit that names no end. */
const blindWaitMs = 60_000;

const carryOn: Letter = {
  from: 'office',
  text: 'Carry on.',
  gist: { occasion: 'limit-lifted' },
  note: '[Desks] You were held up, and may now go on. Continue the work above from where you stopped.',
};

/** One process of a desk, from waking to sleep: it runs one turn at a time in one conversation. */
export class DeskProcess {
  readonly background: Background;
  /** Set when the process should be replaced at the next chance. */
  isStale = false;
  private turn?: Turn;

  constructor(
    readonly session: Session,
    readonly conversation: string,
    private readonly owner: ProcessOwner,
  ) {
    this.background = new Background(() => owner.changed());
  }

  /** The work that the process is on, in a turn or in the background. */
  get work(): Work | undefined {
    return this.turn ? this.turn.work : this.background.reportingWork;
  }

  get isInTurn(): boolean {
    return this.turn !== undefined || this.background.expectsTurn;
  }

  /** Whether ending the process would lose nothing. */
  get isIdle(): boolean {
    return !this.isInTurn && this.background.ids.length === 0;
  }

  get activity(): string | undefined {
    const attempt = this.turn?.trouble?.attempt;
    return attempt ? t('Cannot reach the model (attempt {0})', attempt) : this.turn?.activity;
  }

  /** A rate limit that Claude Code is waiting out by itself. */
  get obstacle(): Obstacle | undefined {
    const { trouble, until } = this.turn?.trouble ?? {};
    return trouble === 'rate-limit' && until ? rateLimited(until) : undefined;
  }

  /** Claude Code merges messages that queue up, so there is only ever one in flight. */
  send(queued: QueuedPrompt): void {
    const { id, prompt, work } = queued;
    prompt.onSending?.();
    work.conversation = this.conversation;
    work.isBegun = true;
    this.turn = {
      queued,
      work,
      isTaken: false,
      isSuspended: false,
      release: () => work.finishPrompt(),
    };
    this.session.send({ id, text: prompt.text, note: prompt.note });
  }

  /** Cuts the turn short, and queues its work to be carried on. */
  async suspend({ withTasks = false } = {}): Promise<void> {
    const tasks = withTasks ? this.background.ids : [];
    if (!this.turn) {
      if (tasks.length === 0) return;
      this.work?.add(carryOn);
      return this.session.interrupt(tasks);
    }
    this.turn.isSuspended = true;
    this.turn.cutsTasks ||= this.background.ids.length > 0;
    await this.session.interrupt(tasks);
  }

  /** Ends the work that depends on this process. */
  abandon(outcome: Outcome): void {
    for (const work of [this.turn?.work, ...this.background.clear()]) work?.end(outcome);
  }

  handle(event: AgentEvent): void {
    if (event.type === 'turn-started') this.turnStarted();
    if (event.type === 'tasks') this.background.update(event.tasks, this.work);
    if (this.turn) this.advance(this.turn, event);
    if (!this.turn) this.background.rest();
  }

  private turnStarted(): void {
    const isOwn = !this.turn;
    if (isOwn) {
      const work = this.background.reportingWork;
      const hold = work?.hold();
      this.turn = { work, isTaken: true, isSuspended: false, release: () => hold?.release() };
    }
    this.background.turnStarted(isOwn);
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
        turn.activity = `${event.kind === 'desks' ? event.name : event.tool} ${subject}`.trim();
        turn.trouble = undefined;
        return;
      }
      case 'trouble':
        return this.troubled(turn, event);
      case 'turn-ended':
        // A report's turn slipped in ahead of our prompt, whose own turn is still to come.
        if (event.isOwn && !turn.isTaken) this.background.reportingWork?.setAnswer(event.text);
        else this.turnEnded(turn, event);
        return;
      default:
    }
  }

  private troubled(turn: Turn, event: AgentEvent & { type: 'trouble' }): void {
    const known = turn.trouble?.attempt ? undefined : turn.trouble?.until;
    turn.trouble = { ...event, until: event.until ?? known };
    // One refusal may be a token being renewed. After that, Claude Code would retry for minutes.
    if (event.trouble === 'sign-in' && (event.attempt ?? 0) >= 2) {
      this.fail(turn, notSignedIn());
      void this.session.stop();
    }
  }

  private turnEnded(turn: Turn, { text, isError }: AgentEvent & { type: 'turn-ended' }): void {
    const { trouble, until = 0 } = turn.trouble ?? {};
    this.turn = undefined;
    if (!isError && !turn.cutsTasks) {
      turn.work?.setAnswer(text);
    } else if (turn.isSuspended) {
      turn.work?.add(carryOn);
    } else if (trouble === 'rate-limit') {
      this.owner.obstructed(rateLimited(until > Date.now() ? until : Date.now() + blindWaitMs));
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
    this.owner.obstructed(obstacle);
  }
}
