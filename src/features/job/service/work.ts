import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { ownToolPrefix } from '../../../agents';
import { pathKey } from '../../../base/paths';
import { editText } from '../../../base/text';
import { roundUsd } from '../../../base/usd';
import type { Verdict } from '../../../core/agent/host';
import type { Spec } from '../../../core/agent/spec';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { LiveDesk } from '../../../core/desk/desk';
import type { Work } from '../../../core/desk/work';
import { meansUser } from '../../../core/exchange/user';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import { noteFor } from '../run-plan';
import type { OpenRun } from '../runner';

/** A watcher may report a run's last write after the run has ended. */
const echoMs = 2000;

/** Puts a run through its desk's inbox, in a conversation and a process of its own, within its caps. */
export class JobWork {
  private readonly runs = new WeakMap<Work, OpenRun>();
  private readonly works = new WeakMap<OpenRun, Work>();
  private readonly written = new Map<OpenRun, Set<string>>();

  constructor(
    private readonly office: Office,
    /** The run on whose account some work is done, be it by a desk that the job has asked. */
    private readonly payerOf: (subject: string | undefined) => OpenRun | undefined,
    /** Whether a run may yet go on in this conversation. */
    private readonly isInUse: (conversation: string) => boolean,
  ) {
    office.launcher.beforeLaunch((spec, { work }) => this.applyCaps(spec, work));
    office.guards.add('scope', (call, by) => this.guard(call, by));
    office.guards.afterFailedCall(async (signal, { work }) => {
      const payer = payerOf(work?.message.subject);
      payer?.checkBudget();
      if (payer?.ending) await interruption(signal);
    });
    office.on('charge', ({ subject, usd }) => {
      const run = payerOf(subject);
      if (run) run.costUsd = roundUsd(run.costUsd + usd);
    });
    office.roster.on('event', (desk, { type }) => {
      if (type === 'tool-result') payerOf(desk.work?.message.subject)?.checkBudget();
    });
  }

  async askDesk(run: OpenRun): Promise<string | undefined> {
    const { plan, subject, conversation } = run;
    const { roster, exchanges } = this.office;
    const desk = this.office.desk(plan.desk);
    const from = plan.causes ? 'office' : 'user';
    // As a question, it is followed by no housekeeping, which would run outside its caps.
    const work = desk.deliver({
      kind: 'question',
      ...(plan.resumes?.prompt ?? {
        from,
        text: plan.prompt,
        note: noteFor(plan),
        card: { kind: 'job', items: [{ title: plan.name, text: plan.prompt }] },
      }),
      subject,
      conversation,
      isOneOff: true,
    });
    this.runs.set(work, run);
    this.works.set(run, work);
    run.isWaiting = () => this.isWaiting(desk, work);
    this.written.set(
      run,
      new Set(plan.outputFile === undefined ? [] : [plan.outputFile.normalize()]),
    );

    // Whoever started it by hand is waiting, and should not have to wait for tomorrow.
    const checkPause = (): void => {
      const { state, detail = '' } = desk.status;
      if (!plan.causes && state === 'paused' && desk.work !== work)
        run.end('over-budget', `${desk.name}: ${detail}`);
    };
    // An answer may take days, for which neither a script nor the next run should wait.
    const checkAsking = (): void => {
      if (!exchanges.isParkedForUser(desk.name, work)) return;
      run.hasAsked = true;
      work.finish();
    };
    roster.on('change', checkPause).on('change', checkAsking);
    const first = await Promise.race([work.outcome, run.ended]);
    roster.off('change', checkPause).off('change', checkAsking);

    const need = this.office.needs.blocking(desk.name);
    if (need && run.ending?.state === 'timed-out') {
      run.explain(t('{0} was waiting for you: {1}', desk.name, need.title));
    }
    if ('state' in first) await this.cancel(desk, work, first.reason);
    else if (!first.ok) run.end(first.cause === 'failed' ? 'failed' : 'stopped', first.reason);
    setTimeout(() => {
      this.written.delete(run);
      // This flushes a file, which the answer need not wait for.
      if (!this.isInUse(conversation)) desk.conversations.forget(conversation);
    }, echoMs).unref();
    if (!('text' in first)) return undefined;
    return run.hasAsked ? `${first.text}\n\n${t('Waiting for your answer')}`.trim() : first.text;
  }

  /** The output is in the run's change, so that what it replaced can be had back. */
  async writeOutput(run: OpenRun, file: string, text: string): Promise<void> {
    const write = (): Promise<unknown> => editText(file, () => text);
    const work = this.works.get(run);
    const desk = run.plan.desk;
    await (work ? changesIn(this.office).duringWrite({ desk, work }, file, write) : write());
  }

  /** Whether a run of this job has just written that file. */
  hasWritten(job: string, file: string): boolean {
    const real = pathKey(path.resolve(this.office.folder, file));
    return [...this.written].some(([run, files]) => run.plan.name === job && files.has(real));
  }

  private isWaiting(desk: LiveDesk, work: Work): boolean {
    const { roster, exchanges } = this.office;
    // Such trouble may never pass, and a script that waits for the run must hear of it.
    if (['retrying', 'not-signed-in'].includes(desk.status.state)) return false;
    const asked = exchanges.askedBy(desk.name).map((name) => roster.desk(name));
    return !work.isBegun || [desk, ...asked].some(isHeldByLimit);
  }

  /** Also stops the desks that it has asked, and waits until its last call is booked. */
  private async cancel(desk: LiveDesk, work: Work, reason: string): Promise<void> {
    const { roster } = this.office;
    const isAtWork = (other: LiveDesk): boolean =>
      other.work?.message.subject === work.message.subject;
    await Promise.all([
      desk.cancel(work, reason),
      ...roster
        .all()
        .filter((other) => other !== desk && isAtWork(other))
        .map((other) => other.interrupt(reason)),
    ]);
    const deadline = performance.now() + 5000;
    while (roster.all().some(isAtWork) && performance.now() < deadline) await delay(10);
    if (desk.work === work) await desk.session?.stop();
  }

  private applyCaps(spec: Spec, work: Work | undefined): void {
    const plan = work && this.runs.get(work)?.plan;
    if (!plan) return;
    const granted = plan.isListed ? ['ask', 'add_ticket'].map((name) => ownToolPrefix + name) : [];
    Object.assign(spec, { toolRules: [...plan.tools, ...granted], effort: plan.effort });
  }

  private guard(
    call: ToolCall,
    { work, folder }: DeskAtWork,
  ): Verdict | Promise<Verdict> | undefined {
    const run = work && this.runs.get(work);
    const payer = run ?? this.payerOf(work?.message.subject);
    payer?.checkBudget();
    const reason = payer?.ending?.reason;
    if (reason) return interruption(call.signal).then(() => ({ decision: 'deny', reason }));
    if (!run) return undefined;

    const { tools, isPreapproved, isListed } = run.plan;
    if (isListed && isGranted(call)) return undefined;
    // A path in a rule starts at the desk's folder, wherever its shell has moved to.
    if (!this.office.agent.covers(tools, call, folder)) {
      return {
        decision: 'deny',
        reason: `This job may use only: ${tools.join(', ') || 'no tools'}.`,
      };
    }
    for (const file of call.kind === 'write' ? call.paths : []) {
      this.written.get(run)?.add(pathKey(path.resolve(call.cwd, file)));
    }
    return isPreapproved ? { decision: 'allow' } : undefined;
  }
}

/** What every job of desks.json may do, whatever its tools. */
function isGranted({ kind, name, input }: ToolCall): boolean {
  const asksUser = name === 'ask' && typeof input.to === 'string' && meansUser(input.to);
  return kind === 'desks' && (asksUser || name === 'add_ticket');
}

/** Whether a desk waits for a daily cap or a rate limit to end. */
export function isHeldByLimit({ status }: LiveDesk): boolean {
  return status.state === 'paused' || status.state === 'rate-limited';
}

/** Letting a run that has ended go on before it is interrupted would cost one more model call. */
async function interruption(signal: AbortSignal): Promise<void> {
  await delay(5000, undefined, { signal }).catch(() => undefined);
}
