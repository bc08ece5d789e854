import type { Host, Permission, PermissionRequest, Verdict } from '../../core/agent/host';
import type { ToolCall } from '../../core/agent/tool-use';

const paused =
  '[Desks] This step did not run, because the desk was paused. Nobody rejected it: it is still wanted, so make the call again when you are told to carry on.';
const overtaken =
  '[Desks] This step did not run, because a new message has come. Read that first, and make the call again only if it still fits.';
const subagentOvertaken =
  '[Desks] This step did not run, because your desk has new instructions. Make no more calls: report what you have done so far.';

interface Waiting {
  isOfSubagent: boolean;
  /** A prompt does not say whose call it is for. */
  isPrompt: boolean;
  putOff(reason: string): void;
}

/**
 * Ends a turn between two steps. After an interrupt, Claude Code tells the model that the user
 * rejected its step. So a call that has yet to run is answered truthfully, and the turn ends after it.
 */
export class Suspension {
  private isSuspended = false;
  private isYielding = false;
  private lastCall?: { id: string; answer: string; hasEndedTurn?: boolean };
  /** The calls of this turn whose results come with a note. */
  private readonly noted = new Set<string>();
  private readonly waiting = new Set<Waiting>();

  constructor(private readonly host: Pick<Host, 'guard' | 'askPermission'>) {}

  /** Takes the place of the host's guard. */
  async guard(call: ToolCall): Promise<Verdict> {
    const verdict = await this.unlessPutOff<Verdict>(
      call,
      (signal) => this.host.guard({ ...call, signal }),
      (reason) => ({ decision: 'deny', reason }),
    );
    if ('note' in verdict && verdict.note) this.noted.add(call.id);
    return verdict;
  }

  /** Takes the place of the host's prompt. */
  askPermission(request: PermissionRequest): Promise<Permission> {
    return this.unlessPutOff<Permission>(
      { signal: request.signal, isPrompt: true },
      (signal) => this.host.askPermission({ ...request, signal }),
      (reason) => ({ isAllowed: false, reason }),
    );
  }

  /** False if no call has been put off, so that only an interrupt can end the turn. */
  begin(): boolean {
    for (const call of this.waiting) {
      if (call.isOfSubagent || call.isPrompt) continue;
      this.isSuspended = true;
      call.putOff(paused);
    }
    return this.isSuspended;
  }

  /** Lets no further call of this turn run. What runs already, and a reply under way, may finish. */
  yieldTurn(): void {
    this.isYielding = true;
    for (const call of this.waiting) call.putOff(call.isOfSubagent ? subagentOvertaken : overtaken);
  }

  /** See `Session.endTurnAfter`. */
  endTurnAfter(id: string, answer: string): void {
    if (!this.noted.has(id)) this.lastCall = { id, answer };
  }

  /** To be asked after each batch of calls: why the turn ends here with no further model call, if it does. */
  reasonToEnd(callIds: readonly string[]): string | undefined {
    if ((this.isSuspended ||= this.isYielding)) return 'Only a pause, to pass on a message.';
    if (callIds.length !== 1 || !this.lastCall || callIds[0] !== this.lastCall.id) return undefined;
    this.lastCall.hasEndedTurn = true;
    return 'That call ended the work.';
  }

  /** How the turn that has just ended did so: cut short, or by a call that gave its answer. */
  take(): { isCutShort: boolean; answer?: string } {
    const { isSuspended, lastCall } = this;
    this.isSuspended = this.isYielding = false;
    this.lastCall = undefined;
    this.noted.clear();
    return {
      isCutShort: isSuspended,
      answer: lastCall?.hasEndedTurn ? lastCall.answer : undefined,
    };
  }

  private unlessPutOff<Answer>(
    call: Pick<ToolCall, 'signal' | 'bySubagent'> & { isPrompt?: boolean },
    ask: (signal: AbortSignal) => Promise<Answer>,
    refusal: (reason: string) => Answer,
  ): Promise<Answer> {
    const isOfSubagent = call.bySubagent !== undefined;
    if (this.isYielding)
      return Promise.resolve(refusal(isOfSubagent ? subagentOvertaken : overtaken));
    const withdrawal = new AbortController();
    return new Promise((resolve, reject) => {
      const waiting: Waiting = {
        isOfSubagent,
        isPrompt: call.isPrompt === true,
        putOff: (reason) => {
          this.waiting.delete(waiting);
          resolve(refusal(reason));
          withdrawal.abort();
        },
      };
      this.waiting.add(waiting);
      void ask(AbortSignal.any([call.signal, withdrawal.signal]))
        .finally(() => this.waiting.delete(waiting))
        .then(resolve, reject);
    });
  }
}
