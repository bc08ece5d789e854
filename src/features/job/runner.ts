import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { t } from '@vscode/l10n';
import { messageOf, Refusal } from '../../base/errors';
import { editText } from '../../base/text';
import type { Order } from './order';
import type { Run, RunResult, Runs } from './runs';

const maxOpenRuns = 100;

/** How a run ended before it had an answer. */
interface Ending {
  state: Exclude<Run['state'], 'running' | 'done'>;
  reason: string;
}

/** A run from when it is asked for until it ends. */
export class OpenRun {
  readonly id = randomUUID();
  readonly startedAt = Date.now();
  /** Settles when the run is called off. */
  readonly ended: Promise<Ending>;
  ending?: Ending;
  costUsd = 0;

  private settle!: (ending: Ending) => void;

  constructor(readonly order: Order) {
    this.ended = new Promise((resolve) => (this.settle = resolve));
  }

  get subject(): string {
    return `job:${this.order.name}`;
  }

  end(state: Ending['state'], reason: string): void {
    this.settle((this.ending ??= { state, reason }));
  }

  /** Adds to the reason for which it was ended. */
  explain(more: string): void {
    if (this.ending) this.ending = { ...this.ending, reason: `${this.ending.reason} ${more}` };
  }

  /** Call this where the run would go on, so that an answer that is on its way is not cut off. */
  checkBudget(): void {
    if (this.costUsd < this.order.budgetUsd) return;
    this.end('over-budget', t('It reached its budget of ${0}.', this.order.budgetUsd));
  }
}

/** Gives the desk's answer, or ends the run and gives none. It returns soon after the run is ended. */
type Attend = (run: OpenRun) => Promise<string | undefined>;

/** Runs jobs within their time limits, never two of one name at once, and keeps each run. */
export class Runner extends EventEmitter<{ change: []; ended: [RunResult] }> {
  /** Oldest first. */
  readonly open: OpenRun[] = [];

  constructor(
    private readonly runs: Runs,
    private readonly attend: Attend,
  ) {
    super();
    this.setMaxListeners(0);
  }

  /** The run that has its turn under this subject. */
  current(subject: string | undefined): OpenRun | undefined {
    return this.open.find((run) => run.subject === subject);
  }

  /** A listed job that is running already is refused. Prompts under one label take turns. */
  async run(order: Order, signal?: AbortSignal): Promise<RunResult> {
    const run = new OpenRun(order);
    if (order.isListed && this.current(run.subject)) {
      throw new Refusal(t('The job "{0}" is running already.', order.name));
    }
    if (this.open.length >= maxOpenRuns) {
      throw new Refusal(t('{0} runs are under way already.', maxOpenRuns));
    }
    this.runs.record(recordOf(run));
    this.open.push(run);
    this.emit('change');

    const minutes = order.timeoutMinutes;
    const late = t('It did not finish within {0} min.', minutes);
    const timer = setTimeout(() => run.end('timed-out', late), minutes * 60_000);
    signal?.addEventListener('abort', () => run.end('stopped', t('Its caller went away.')));
    try {
      const result = await this.conclude(run, await this.answerOf(run));
      this.emit('ended', result);
      return result;
    } finally {
      clearTimeout(timer);
      this.open.splice(this.open.indexOf(run), 1);
      this.emit('change');
    }
  }

  private async answerOf(run: OpenRun): Promise<string | undefined> {
    try {
      while (!run.ending && this.current(run.subject) !== run) {
        await Promise.race([once(this, 'change'), run.ended]);
      }
      return run.ending ? undefined : await this.attend(run);
    } catch (error) {
      run.end('failed', messageOf(error));
      return undefined;
    }
  }

  private async conclude(run: OpenRun, answer: string | undefined): Promise<RunResult> {
    const { outputFile, budgetUsd } = run.order;
    if (answer?.trim() === '') run.end('failed', t('The desk ended without an answer.'));
    const text = answer?.trim() ? answer : '';
    let answerFile: string | undefined;
    try {
      if (text) answerFile = this.runs.keepAnswer(recordOf(run), `${text}\n`);
      if (text && outputFile) await editText(outputFile, () => `${text}\n`);
    } catch (error) {
      run.end('failed', t('The answer could not be written: {0}', messageOf(error)));
    }
    if (run.costUsd > budgetUsd) run.checkBudget();
    const record: Run = {
      ...recordOf(run),
      state: 'done',
      ...run.ending,
      endedAt: Date.now(),
      answerFile,
    };
    this.runs.record(record);
    return { ok: record.state === 'done', text, ...record };
  }
}

export function recordOf({ id, order, startedAt, costUsd }: OpenRun): Run {
  const triggered = order.causes !== undefined;
  return { id, job: order.name, desk: order.desk, triggered, state: 'running', startedAt, costUsd };
}
