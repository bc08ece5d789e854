import { EventEmitter } from 'node:events';
import type { Credential } from '../agent/credential';
import { startedStore } from '../team/started';

const checkEveryMs = 1000;

interface LifetimeEvents {
  started: [];
  stopped: [];
  /** The user has asked that all work stop, whether or not the team was started here. */
  stoppedEverything: [];
  /** The team is about to start here after another computer, which handed out work up to this time. */
  movedHere: [handedOutAt: number];
}

/** Whether the team is started, and when the office closes. */
export class Lifetime extends EventEmitter<LifetimeEvents> {
  /** Settles once the office has shut down. */
  readonly over: Promise<void>;
  /** Whether the user has started the team. Only then may events wake desks. It outlasts a crash. */
  isStarted: boolean;
  /** The name of the other computer on which the team is started, if it is. */
  runningOn?: string;
  isClosing = false;
  clients = 0;
  /** Awaited in turn when the user starts the team. One that throws calls it off. */
  readonly beforeStart: (() => Promise<void>)[] = [];
  /** What a started team awaits, if anything, before it hands out work. It may be stopped by then. */
  clearance: () => Promise<void> | undefined = () => undefined;

  private readonly store: ReturnType<typeof startedStore>;
  private readonly reasons: (() => boolean)[] = [];
  private readonly listenings: (() => boolean)[] = [];
  private readonly cleanups: (() => unknown)[] = [];
  private stopping = new AbortController();
  private finish!: () => void;

  constructor(
    state: string,
    private readonly paidBy: () => Credential,
  ) {
    super();
    this.setMaxListeners(50);
    this.store = startedStore(state);
    this.isStarted = this.store.read().started;
    this.over = new Promise((resolve) => (this.finish = resolve));
  }

  /** Whether something is under way that closing would cut off. */
  get isBusy(): boolean {
    return this.reasons.some((applies) => applies());
  }

  /** Aborts at the next Stop Everything, or when the office closes. For work that is no desk's. */
  get stopSignal(): AbortSignal {
    return this.stopping.signal;
  }

  /** Keeps the office up, with no client and the team not started, while `applies` holds. */
  stayWhile(applies: () => boolean): void {
    this.reasons.push(applies);
  }

  /** As `stayWhile`, for waiting that a newer office can take over at any time. */
  listenWhile(applies: () => boolean): void {
    this.listenings.push(applies);
  }

  /** Cleanups run one after another, the last added first. */
  onClose(cleanup: () => unknown): void {
    this.cleanups.unshift(cleanup);
  }

  /** Runs `begin` each time the team is started, and now if it is. What it returns runs at the stop. */
  whileStarted(begin: () => () => void): void {
    let end = this.isStarted ? begin() : undefined;
    const stop = (): void => {
      end?.();
      end = undefined;
    };
    this.on('started', () => (end = begin())).on('stopped', stop);
    this.onClose(stop);
  }

  /** A Stop Everything that comes meanwhile has the last word. */
  async start(steps = this.beforeStart): Promise<void> {
    const { stopSignal } = this;
    for (const step of steps) await step();
    if (!stopSignal.aborted) this.setStarted(true);
  }

  setStarted(started: boolean): void {
    if (started) this.store.write({ started, paidBy: this.paidBy() });
    if (started === this.isStarted) return;
    this.isStarted = started;
    this.emit(started ? 'started' : 'stopped');
    try {
      if (!started) this.store.clear();
    } catch (error) {
      // No state of the disk may keep the user from stopping the team.
      console.error(error);
    }
  }

  stopEverything(): void {
    this.setStarted(false);
    this.stopping.abort();
    this.stopping = new AbortController();
    this.emit('stoppedEverything');
  }

  closeWhenUnneeded(afterMs: number): void {
    let neededAt = performance.now();
    const timer = setInterval(() => {
      const isListening = this.listenings.some((applies) => applies());
      if (this.isStarted || this.clients > 0 || this.isBusy || isListening)
        neededAt = performance.now();
      else if (performance.now() - neededAt >= afterMs) void this.close();
    }, checkEveryMs);
    this.onClose(() => clearInterval(timer));
  }

  async close(): Promise<void> {
    if (this.isClosing) return this.over;
    this.isClosing = true;
    this.stopping.abort();
    for (const cleanup of this.cleanups) {
      try {
        await cleanup();
      } catch (error) {
        console.error(error);
      }
    }
    this.finish();
  }
}
