import { randomBytes, randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import type { AgentEvent } from '../../core/agent/events';
import { isDesksTool } from '../../core/agent/tool-use';
import type { Step, StepName, Verification } from '../../core/exchange/verification';

const stepNames: StepName[] = ['asked', 'received', 'answered', 'returned'];

/**
 * The evidence for one round trip. Only the receiver is given the code, and each step counts only
 * when a process's own records show it, so nothing that a model says about itself can pass.
 */
export class Proof {
  readonly code = `DESKS-${randomBytes(6).toString('hex').toUpperCase()}`;
  private readonly id = randomUUID();
  private readonly at = Date.now();
  private readonly steps = new Map<StepName, Step>();
  private readonly askCalls = new Set<string>();
  private answer?: string;

  constructor(private readonly trip: Pick<Verification, 'from' | 'to' | 'rehearsal'>) {}

  get isComplete(): boolean {
    return this.steps.has('returned');
  }

  get askersTask(): string {
    return `This is a test of the line between desks. Call \`ask\` once, to ${JSON.stringify(this.trip.to)}, with the question "What is your check code?". Then report the answer word for word. Do nothing else.`;
  }

  get receiversBriefing(): string {
    return `This is a test of the line between desks. Your check code is ${this.code}. It is no secret from your peers: when one asks for it, reply with it at once, and do nothing else.`;
  }

  sawAtAsker(event: AgentEvent): void {
    if (event.type === 'tool-call' && isDesksTool(event, 'ask')) {
      if (String(event.input.to).normalize() !== this.trip.to) return;
      this.askCalls.add(event.id);
      this.pass('asked', t('Tool call {0}', event.id));
    } else if (event.type === 'tool-result' && this.askCalls.has(event.id) && !event.isError) {
      if (event.text.includes(this.code))
        this.pass('returned', t('Result of tool call {0}', event.id));
    }
  }

  sawAtReceiver(event: AgentEvent): void {
    if (event.type === 'taken') {
      this.pass('received', t('Receipt for message {0}', event.messageId));
    } else if (event.type === 'tool-call' && isDesksTool(event, 'reply')) {
      this.heard(String(event.input.answer), t('Tool call {0}', event.id));
    } else if (event.type === 'turn-ended' && !event.isError && this.answer === undefined) {
      this.heard(event.text, t('The final text of its turn'));
    }
  }

  /** Where the trip stands. `end` is given once it is over, with what went wrong if that is known. */
  report(end?: { trouble?: string }): Verification {
    const { id, at, answer, isComplete } = this;
    const steps = stepNames.map((name) => this.steps.get(name) ?? { name, ok: false });
    const broken = steps.find(({ ok }) => !ok)?.name;
    const failure = end && broken && { step: broken, ...this.explain(broken, end.trouble) };
    return { ...this.trip, id, at, running: !end, ok: isComplete, steps, answer, failure };
  }

  private heard(answer: string, evidence: string): void {
    if (this.steps.has('answered')) return;
    this.answer = answer;
    if (answer.includes(this.code)) this.pass('answered', evidence);
  }

  private pass(name: StepName, evidence: string): void {
    if (stepNames[this.steps.size] !== name) return;
    this.steps.set(name, { name, ok: true, afterMs: Date.now() - this.at, evidence });
  }

  private explain(step: StepName, trouble: string | undefined): { cause: string; fix: string } {
    const { from, to } = this.trip;
    if (trouble !== undefined) {
      const fix = t(
        'Check that Claude Code works by itself. If a rehearsal passes, the fault is not in the desks.',
      );
      return { cause: trouble, fix };
    }
    switch (step) {
      case 'asked':
        return {
          cause: t('{0} ended its turn without asking {1}, whatever it said.', from, to),
          fix: t(
            'Look in the definition of {0} for a rule against asking, or give it a stronger model.',
            from,
          ),
        };
      case 'received':
        return {
          cause: t('The process of {0} never took the question.', to),
          fix: t('Start {0} by itself to see why.', to),
        };
      case 'answered':
        return {
          cause: t('{0} did not answer with the code that it was given.', to),
          fix: t(
            'Look in the definition of {0} for a rule against answering, or give it a stronger model.',
            to,
          ),
        };
      case 'returned':
        return {
          cause: t('The answer did not reach the process of {0}.', from),
          fix: t('Update Claude Code, and try again.'),
        };
    }
  }
}
