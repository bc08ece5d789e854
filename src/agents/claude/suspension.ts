import type { Host, Verdict } from '../../core/agent/host';
import type { ToolCall } from '../../core/agent/tool-use';

const notRun =
  '[Desks] This step did not run, because the desk was paused. Nobody rejected it: it is still wanted, so make the call again when you are told to carry on.';

/**
 * Ends a turn that is to be carried on. After an interrupt, Claude Code tells the model that the user
 * rejected its step. So a call that has yet to run is answered truthfully, and the turn ends after it.
 */
export class Suspension {
  /** Whether the turn is to end before its next model call. */
  isPending = false;
  private readonly waiting = new Set<() => void>();

  constructor(private readonly host: Pick<Host, 'guard'>) {}

  /** Takes the place of the host's guard. */
  guard(call: ToolCall): Promise<Verdict> {
    if (call.bySubagent !== undefined) return this.host.guard(call);
    const withdrawal = new AbortController();
    const signal = AbortSignal.any([call.signal, withdrawal.signal]);
    return new Promise((resolve, reject) => {
      const putOff = (): void => {
        resolve({ decision: 'deny', reason: notRun });
        withdrawal.abort();
      };
      this.waiting.add(putOff);
      void this.host
        .guard({ ...call, signal })
        .finally(() => this.waiting.delete(putOff))
        .then(resolve, reject);
    });
  }

  /** False if no call has been put off, so that only an interrupt can end the turn. */
  begin(): boolean {
    this.isPending ||= this.waiting.size > 0;
    for (const putOff of this.waiting) putOff();
    this.waiting.clear();
    return this.isPending;
  }

  /** Whether the turn that has just ended was suspended. */
  take(): boolean {
    const { isPending } = this;
    this.isPending = false;
    return isPending;
  }
}
