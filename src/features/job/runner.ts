import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { t } from '@vscode/l10n';
import { messageOf, Refusal } from '../../base/errors';
import type { RunPlan } from './run-plan';
import type { Run, RunResult, Runs } from './runs';

const maxOpenRuns = 100;
const tickMs = 500;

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
  /** Whether it ended on a question to the user, so that its last words are no result. */
  hasAsked = false;
  /** Whether it is held up by other work or by a limit, which does not count toward its time. */
  isWaiting = (): boolean => true;

  private settle!: (ending: Ending) => void;

  constructor(readonly plan: RunPlan) {
    this.ended = new Promise((resolve) => (this.settle = resolve));
  }

  get subject(): string {
    return `job:${this.plan.name}`;
  }

  get conversation(): string {
    return this.plan.resumes?.conversation ?? `job:${this.id}`;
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
    if (this.costUsd < this.plan.budgetUsd) return;
    this.end('over-budget', t('It reached its budget of ${0}.', this.plan.budgetUsd));
  }
}

/** Gives the desk's answer, or ends the run and gives none. It returns soon after the run is ended. */
type AskDesk = (run: OpenRun) => Promise<string | undefined>;

/** Runs jobs within their time limits, never two of one name at once, and keeps each run. */
export class Runner extends EventEmitter<{ change: []; ended: [RunResult] }> {
  /** Oldest first. */
  readonly open: OpenRun[] = [];

  constructor(
    private readonly runs: Runs,
    private readonly askDesk: AskDesk,
    private readonly writeOutput: (run: OpenRun, file: string, text: string) => Promise<void>,
  ) {
    super();
    this.setMaxListeners(0);
  }

  /** The run that has its turn under this subject. */
  current(subject: string | undefined): OpenRun | undefined {
    return this.open.find((run) => run.subject === subject);
  }

  /** A listed job that is running already is refused. Prompts under one label take turns. */
  async run(plan: RunPlan, signal?: AbortSignal): Promise<RunResult> {
    const run = new OpenRun(plan);
    if (plan.isListed && !plan.resumes && this.current(run.subject)) {
      throw new Refusal(t('The job "{0}" is running already.', plan.name));
    }
    if (this.open.length >= maxOpenRuns) {
      throw new Refusal(t('{0} runs are under way already.', maxOpenRuns));
    }
    this.runs.record(recordOf(run));
    this.open.push(run);
    this.emit('change');

    const timer = limitTime(run);
    signal?.addEventListener('abort', () => run.end('stopped', t('Its caller went away.')));
    try {
      const result = await this.finish(run, await this.answerOf(run));
      this.emit('ended', result);
      return result;
    } finally {
      clearInterval(timer);
      this.open.splice(this.open.indexOf(run), 1);
      this.emit('change');
    }
  }

  private async answerOf(run: OpenRun): Promise<string | undefined> {
    try {
      while (!run.ending && this.current(run.subject) !== run) {
        await Promise.race([once(this, 'change'), run.ended]);
      }
      return run.ending ? undefined : await this.askDesk(run);
    } catch (error) {
      run.end('failed', messageOf(error));
      return undefined;
    }
  }

  private async finish(run: OpenRun, answer: string | undefined): Promise<RunResult> {
    const { outputFile, budgetUsd } = run.plan;
    if (answer?.trim() === '') run.end('failed', t('The desk ended without an answer.'));
    const text = answer?.trim() ? answer : '';
    let answerFile: string | undefined;
    try {
      if (text) answerFile = this.runs.keepAnswer(recordOf(run), `${text}\n`);
      if (text && outputFile && !run.hasAsked) await this.writeOutput(run, outputFile, `${text}\n`);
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
    this.runs.recordEnd(record);
    return { ok: record.state === 'done', text, ...record };
  }
}

/** Counts ticks and reads no clock, so that a computer's sleep is not counted either. */
function limitTime(run: OpenRun): NodeJS.Timeout {
  const minutes = run.plan.timeoutMinutes;
  let leftMs = minutes * 60_000;
  return setInterval(() => {
    if (!run.isWaiting()) leftMs -= tickMs;
    if (leftMs <= 0) run.end('timed-out', t('It did not finish within {0} min.', minutes));
  }, tickMs);
}

export function recordOf({ id, plan, startedAt, costUsd }: OpenRun): Run {
  const triggered = plan.causes !== undefined;
  return { id, job: plan.name, desk: plan.desk, triggered, state: 'running', startedAt, costUsd };
}
