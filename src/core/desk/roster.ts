import { EventEmitter } from 'node:events';
import type { Session } from '../agent/agent';
import type { AgentEvent } from '../agent/events';
import type { Waking } from './context';
import { deskFolder } from './conversations';
import { LiveDesk } from './desk';
import type { Entry } from './entry';
import { watchTerminal } from './terminal';
import type { DeskStatus } from './status';
import type { Message, Outcome, Work } from './work';

export interface RosterOptions {
  /** The private folder under which desks keep their conversations. */
  state: string;
  launch(desk: LiveDesk, waking: Waking): Promise<Session>;
  limits(): { maxAwake: number; sleepAfterSeconds: number };
  /** The title of what the desk waits for the user for. */
  need(name: string): string | undefined;
  /** The desks whose answers it waits for. */
  asking(name: string): string[];
}

interface RosterEvents {
  /** A desk is used for the first time in this office, and has not been woken yet. */
  added: [desk: LiveDesk];
  /** Some status may have changed. Comes once for changes made together. */
  change: [];
  event: [desk: LiveDesk, event: AgentEvent];
  entry: [desk: LiveDesk, entry: Entry];
  finished: [desk: LiveDesk, work: Work, outcome: Outcome];
}

/** The desks of an office, one for each name, and the cap on how many are awake. */
export class Roster extends EventEmitter<RosterEvents> {
  /** May add to the message that begins a piece of work, just before it is sent. */
  beforeWork?: (desk: LiveDesk, message: Message, conversation: string) => Message;
  private readonly desks = new Map<string, LiveDesk>();
  /** Desks that wait for room, longest waiting first. */
  private readonly line = new Set<LiveDesk>();
  private isChangePending = false;

  constructor(private readonly options: RosterOptions) {
    super();
    this.setMaxListeners(50);
  }

  /** The desk with exactly this name. */
  desk(name: string): LiveDesk {
    return this.desks.get(name) ?? this.add(name);
  }

  /** Like `desk`, but only if it has been used since the office started. */
  find(name: string): LiveDesk | undefined {
    return this.desks.get(name);
  }

  /** The desks that have been used since the office started. */
  all(): LiveDesk[] {
    return [...this.desks.values()];
  }

  statuses(): DeskStatus[] {
    return this.all().map(({ status }) => status);
  }

  async stopAll(cause: 'stopped' | 'closed'): Promise<void> {
    await Promise.all(this.all().map((desk) => desk.stop(cause)));
  }

  /** Says that something which a status depends on has changed. */
  touch(): void {
    if (this.isChangePending) return;
    this.isChangePending = true;
    setImmediate(() => {
      this.shareRoom();
      this.isChangePending = false;
      this.emit('change');
    });
  }

  private add(name: string): LiveDesk {
    const { options } = this;
    const desk: LiveDesk = new LiveDesk(name, deskFolder(options.state, name), {
      launch: (waking) => options.launch(desk, waking),
      hasRoom: () => this.admit(desk),
      sleepAfterMs: () => options.limits().sleepAfterSeconds * 1000,
      need: () => options.need(name),
      asking: () => options.asking(name),
      beforeWork: (message, conversation) =>
        this.beforeWork?.(desk, message, conversation) ?? message,
      changed: () => this.touch(),
      event: (event) => this.emit('event', desk, event),
      entry: (entry) => this.emit('entry', desk, entry),
      finished: (work, outcome) => this.emit('finished', desk, work, outcome),
    });
    this.desks.set(name, desk);
    if (desk.conversations.terminal) watchTerminal(desk);
    this.emit('added', desk);
    return desk;
  }

  private get room(): number {
    return (
      this.options.limits().maxAwake - this.all().filter(({ takesPlace }) => takesPlace).length
    );
  }

  private admit(desk: LiveDesk): boolean {
    this.line.add(desk);
    const isAdmitted = [...this.line].indexOf(desk) < this.room;
    if (isAdmitted) this.line.delete(desk);
    return isAdmitted;
  }

  /** Wakes those in line that there is room for, and puts idle desks to sleep for the others. */
  private shareRoom(): void {
    for (const desk of [...this.line]) {
      if (desk.isWaitingForRoom) desk.advance();
      if (!desk.isWaitingForRoom) this.line.delete(desk);
    }
    if (this.line.size === 0) return;
    const leaving = this.all().filter(({ isFallingAsleep }) => isFallingAsleep).length;
    const idle = this.all()
      .filter(({ isIdle }) => isIdle)
      .sort((a, b) => a.idleSince - b.idleSince);
    const lacking = Math.max(0, this.line.size - leaving - this.room);
    for (const desk of idle.slice(0, lacking)) void desk.sleep();
  }
}
