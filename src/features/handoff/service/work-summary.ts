import { statsOf } from '../../../base/paths';
import type { AgentEvent } from '../../../core/agent/events';
import type { ToolUse } from '../../../core/agent/tool-use';
import type { Message } from '../../../core/desk/work';
import { isProhibition } from '../forbidding';
import { isStandingOrder } from '../wording';

/** What a desk has done in one piece of work. */
export class WorkSummary {
  /** Whether it called `update_handoff`, whose change may still wait to be written. */
  hasUpdated = false;
  /** Whether it called a tool that does more than look or answer. */
  hasActed = false;

  /** Whether it did so with another tool than those of Desks, which keep their own records. */
  private hasActedOffRecord = false;
  private readonly handoffTime: number | undefined;
  /** The ids of its Write and Edit calls. One that failed is dropped. */
  private readonly writes = new Set<string>();

  constructor(private readonly handoff: string) {
    this.handoffTime = changedAt(handoff);
  }

  get hasHandoffChanged(): boolean {
    return changedAt(this.handoff) !== this.handoffTime;
  }

  observe(event: AgentEvent): void {
    if (event.type === 'tool-result' && event.isError) this.writes.delete(event.id);
    if (event.type !== 'tool-call') return;
    this.hasActed ||= acts(event);
    this.hasActedOffRecord ||= acts(event) && event.kind !== 'desks';
    if (event.kind === 'write') this.writes.add(event.id);
  }

  /** A turn to update the handoff costs money, so there must be something to remember: a deed, or a rule. */
  isUpdateOwed({ kind, from, text, isOneOff }: Message): boolean {
    // A job is an aside, and has caps of its own.
    if (this.hasUpdated || this.hasHandoffChanged || kind === 'chore' || isOneOff) return false;
    if (this.writes.size > 0) return true;
    const isQuestion = kind === 'question' || (from !== 'office' && /[?？]$/.test(text.trimEnd()));
    const words = text.normalize();
    return (
      !isQuestion &&
      (this.hasActedOffRecord || isProhibition(words, true) || isStandingOrder(words))
    );
  }
}

/** Whether a tool does more than look or answer. */
export function acts({ kind, name }: ToolUse): boolean {
  if (kind === 'desks') return !/^(?:reply$|search|list|read)/.test(name);
  return kind !== 'read' && kind !== 'internal';
}

function changedAt(file: string): number | undefined {
  return statsOf(file)?.mtimeMs;
}
