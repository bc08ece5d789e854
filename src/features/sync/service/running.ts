import { t } from '@vscode/l10n';
import { Refusal } from '../../../base/errors';
import type { Turns } from '../../../base/turns';
import { officeTopic } from '../../../core/desk/operations';
import type { Notices } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { computerId } from '../../queue';
import {
  knownStore,
  learn,
  mayRun,
  nameIn,
  withHere,
  type Computers,
  type Here,
} from '../computers';
import { isSharing } from '../setting';
import { nameOfThisComputer, syncStatus } from '../status';
import { Rounds } from './rounds';
import { questionOf, troubleNotice } from './notices';

/** Keeps the team started on one computer at a time. */
export class Running {
  readonly rounds: Rounds;

  private readonly notices: Notices;
  /** Each lets some work go that waits for a sync. */
  private readonly waiting = new Set<() => void>();
  /** The user has said to go on without sync, until it works again. */
  private isGoingOn = false;
  private handedOutAt?: number;
  /** The other computer's spell, as it stood when the team last moved here. */
  private ended?: Computers['running'];

  constructor(
    private readonly office: Office,
    turns: Turns,
  ) {
    const { lifetime, needs, folder } = office;
    this.notices = needs.notices('computers');
    this.rounds = new Rounds(office, turns, (computers) => this.hear(computers));
    this.rounds.on('ended', () => {
      if (!this.rounds.failure) this.isGoingOn = false;
      this.reconsider();
      this.tellWhereItRuns();
    });
    this.tellWhereItRuns();
    lifetime.beforeStart.push(() => this.prepareStart(false));
    lifetime.clearance = () => (isSharing(folder) ? this.clear() : undefined);
    lifetime.on('started', () => this.notices.withdraw('moved'));
    lifetime.on('stopped', () => {
      this.isGoingOn = false;
      this.handedOutAt = undefined;
      this.reconsider();
    });
    lifetime.on('stoppedEverything', () => void this.tellIfStillRunning().catch(console.error));
  }

  /** Starts the team here, wherever it runs. The other computer stops at its next sync. */
  async takeOver(): Promise<void> {
    await this.office.lifetime.start([() => this.prepareStart(true)]);
    await this.rounds.run();
  }

  private get isAlone(): boolean {
    return syncStatus(this.office.folder, []).others.length === 0;
  }

  /** With no other computer, or with the user's word, a sync that fails holds nothing up. */
  private get isInDoubt(): boolean {
    return this.rounds.failure !== undefined && !this.isGoingOn && !this.isAlone;
  }

  /** Syncs, unless that would only be a wait for a failure that changes nothing. */
  private async catchUp(): Promise<void> {
    const round = this.rounds.run();
    if (!this.rounds.failure || this.isInDoubt) await round;
  }

  private async prepareStart(isTakingOver: boolean): Promise<void> {
    const { folder, lifetime } = this.office;
    if (!isSharing(folder)) return;
    await this.catchUp();
    const { running } = knownStore(folder).read().computers;
    if (lifetime.isStarted || !running || running.on === computerId(folder)) return;
    const { runningOn } = syncStatus(folder, []);
    if (runningOn !== undefined && !isTakingOver) {
      throw new Refusal(
        t(
          'The team is running on {0}. To run it here, use "Desks: Take Over" or "desks sync take-over".',
          runningOn,
        ),
      );
    }
    learn(folder, { replaces: running.since });
    this.moveHereFrom(running);
  }

  /** Again if the other computer has handed out more work before it could hear of the move. */
  private moveHereFrom(running: NonNullable<Computers['running']>): void {
    const { since, handedOutAt } = running;
    if (this.ended?.since === since && this.ended.handedOutAt === handedOutAt) return;
    this.ended = running;
    this.office.lifetime.emit('movedHere', handedOutAt ?? Date.now());
  }

  /** Work begins only once the remote has its claim, and still says that the team runs here. */
  private async clear(): Promise<void> {
    if (!this.isAlone) this.handedOutAt = Date.now();
    await this.catchUp();
    await new Promise<void>((resolve) => {
      this.waiting.add(resolve);
      this.reconsider();
    });
  }

  private hear(computers: Computers): Computers {
    const { folder, lifetime } = this.office;
    const here: Here = {
      id: computerId(folder),
      name: nameOfThisComputer(folder),
      isStarted: lifetime.isStarted,
      replaces: knownStore(folder).read().replaces,
      handedOutAt: this.handedOutAt,
    };
    const { running } = computers;
    if (here.isStarted && running && running.on !== here.id) {
      if (mayRun(computers, here)) this.moveHereFrom(running);
      else this.giveWayTo(nameIn(computers, running.on));
    }
    learn(folder, { computers });
    return withHere(computers, here, Date.now());
  }

  private tellWhereItRuns(): void {
    const { folder, lifetime, topics } = this.office;
    const { runningOn } = syncStatus(folder, []);
    if (runningOn === undefined) this.notices.withdraw('still-running');
    if (runningOn === lifetime.runningOn) return;
    lifetime.runningOn = runningOn;
    topics.publish(officeTopic, this.office.info);
  }

  /** A stop reaches only this computer, which may not have heard yet that the team has moved. */
  private async tellIfStillRunning(): Promise<void> {
    const { lifetime } = this.office;
    if (this.isAlone) return;
    if (lifetime.runningOn === undefined) await this.rounds.run();
    if (lifetime.runningOn === undefined || lifetime.isClosing) return;
    const title = t(
      'The team is still running on {0}. To stop it, use "Desks: Stop Everything" there.',
      lifetime.runningOn,
    );
    this.notices.tell({ key: 'still-running', desk: '', title });
  }

  private giveWayTo(name: string): void {
    this.office.lifetime.setStarted(false);
    const title = t('The team has moved to {0}. Desks here finish what they have begun.', name);
    this.notices.tell({ key: 'moved', desk: '', title });
  }

  /** Lets waiting work go if it may, and tells the user what sync needs. */
  private reconsider(): void {
    if (!this.office.lifetime.isStarted || !this.isInDoubt) {
      for (const release of this.waiting) release();
      this.waiting.clear();
    }
    const { failure } = this.rounds;
    if (!failure) return this.notices.show([]);
    const retry = (): void => void this.rounds.run();
    const goOn = (): void => {
      this.isGoingOn = true;
      this.reconsider();
    };
    const question = questionOf(this.office.folder, failure.error, retry);
    // Most failures have passed by the second try.
    const isLasting = failure.times > 1;
    const trouble = isLasting && troubleNotice(failure.error, this.waiting.size > 0 && goOn);
    const isSaid = question && this.waiting.size === 0;
    this.notices.show([question, !isSaid && trouble].filter((notice) => !!notice));
  }
}
