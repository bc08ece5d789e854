import type { Permission, PermissionRequest, Verdict } from '../agent/host';
import type { ToolCall } from '../agent/tool-use';
import type { DeskAtWork } from './launcher';

/**
 * The steps that each tool call goes through, in this order. Within one, the order must not matter.
 *
 * - `budget`: waits while a cap holds the desk.
 * - `scope`: denies what this piece of work may not use at all, so that nobody is asked about it.
 * - `gate`: waits for approval.
 * - `amend`: changes or pre-approves a call that has come this far.
 * - `record`: notes what is about to run.
 */
const phases = ['budget', 'scope', 'gate', 'amend', 'record'] as const;
type Phase = (typeof phases)[number];

/** The verdict of the guards so far, none of which has denied the call. */
export type Passing = Exclude<Verdict, { decision: 'deny' }>;

export type Guard = (
  call: ToolCall,
  by: DeskAtWork,
  soFar: Passing,
) => Verdict | undefined | Promise<Verdict | undefined>;

type Ask = () => Promise<Permission>;

/** What the features check before a desk, or one of its subagents, uses a tool. */
export class Guards {
  private readonly byPhase = new Map<Phase, Guard[]>(phases.map((phase) => [phase, []]));
  private readonly waits: ((signal: AbortSignal, by: DeskAtWork) => Promise<void>)[] = [];

  /** Stands around each permission prompt, which comes after the guards and may take days. */
  prompt = (_request: PermissionRequest, ask: Ask): Promise<Permission> => ask();

  /** A guard may take as long as it needs. What it throws denies the call. */
  add(phase: Phase, guard: Guard): void {
    this.byPhase.get(phase)?.push(guard);
  }

  /** May hold back the model call that follows a failed tool call, which no guard may have seen. */
  afterFailedCall(wait: (signal: AbortSignal, by: DeskAtWork) => Promise<void>): void {
    this.waits.push(wait);
  }

  /** For a call that the agent is about to make. */
  check(call: ToolCall, by: DeskAtWork): Promise<Verdict> {
    return this.run(phases, call, by);
  }

  /** For a command that Desks would run for a desk. No result will be reported, so nothing is recorded. */
  judge(call: ToolCall, by: DeskAtWork): Promise<Verdict> {
    return this.run(
      phases.filter((phase) => phase !== 'record'),
      call,
      by,
    );
  }

  /** The first denial stands, and `ask` beats `allow`. */
  private async run(wanted: readonly Phase[], call: ToolCall, by: DeskAtWork): Promise<Verdict> {
    let verdict: Passing = {};
    for (const guard of wanted.flatMap((phase) => this.byPhase.get(phase) ?? [])) {
      const next = await guard(call, by, verdict);
      if (next?.decision === 'deny') return next;
      verdict = {
        decision: verdict.decision === 'ask' ? 'ask' : (next?.decision ?? verdict.decision),
        why: next?.why ?? verdict.why,
        command: next?.command ?? verdict.command,
        leavesSandbox: next?.leavesSandbox ?? verdict.leavesSandbox,
        file: next?.file ?? verdict.file,
        prompt: next?.prompt ?? verdict.prompt,
        isApproved: next?.isApproved ?? verdict.isApproved,
      };
    }
    return verdict;
  }

  async waitAfterFailedCall(signal: AbortSignal, by: DeskAtWork): Promise<void> {
    for (const wait of this.waits) await wait(signal, by);
  }
}
