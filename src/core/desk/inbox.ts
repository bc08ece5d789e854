import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { Work, type QueuedPrompt, type Message, type Outcome, type Prompt } from './work';

const maxOpenWork = 1000;

/** A desk's open work, and the prompts that wait for their turn. */
export class Inbox {
  private readonly works = new Set<Work>();
  private prompts: QueuedPrompt[] = [];

  constructor(private readonly onQueued: () => void) {}

  get size(): number {
    return this.waiting().length;
  }

  open(message: Message): Work {
    if (this.works.size >= maxOpenWork) {
      throw new Refusal(t('This desk already has {0} messages waiting.', maxOpenWork));
    }
    const work = new Work(message, (queued) => {
      this.prompts.push(queued);
      this.onQueued();
    });
    this.works.add(work);
    void work.outcome.then(() => this.works.delete(work));
    work.add(message);
    return work;
  }

  /** Whether a message waits that is to be read in this work. */
  hasSteeringFor(work: Work | undefined): boolean {
    return work !== undefined && this.waiting().some((queued) => queued.work.steered === work);
  }

  /** Steering comes first, then work that has begun; then priority, then arrival. */
  first(fits: (queued: QueuedPrompt) => boolean = () => true): QueuedPrompt | undefined {
    const rank = ({ work }: QueuedPrompt): number => {
      if (work.steered) return work.steered.isBegun ? -Infinity : Infinity;
      return work.isBegun ? Number.MIN_SAFE_INTEGER : (work.message.priority ?? 0);
    };
    let best: QueuedPrompt | undefined;
    for (const queued of this.waiting()) {
      if (!queued.work.isSetAside && fits(queued) && (!best || rank(queued) < rank(best)))
        best = queued;
    }
    return best;
  }

  /** Where this prompt waits for this work, if it does. */
  find(work: Work | undefined, prompt: Prompt): QueuedPrompt | undefined {
    return this.waiting().find((queued) => queued.work === work && queued.prompt === prompt);
  }

  remove(taken: QueuedPrompt): void {
    this.prompts = this.prompts.filter((queued) => queued !== taken);
  }

  /** Lets a prompt's work go on without it. */
  withdraw(queued: QueuedPrompt): void {
    this.remove(queued);
    queued.work.finishPrompt();
  }

  endAll(outcome: Outcome): void {
    for (const work of this.works) work.end(outcome);
  }

  private waiting(): QueuedPrompt[] {
    return (this.prompts = this.prompts.filter(({ work }) => !work.isOver));
  }
}
