export type StepName = 'asked' | 'received' | 'answered' | 'returned';

export interface Step {
  name: StepName;
  ok: boolean;
  /** Milliseconds from the start of the trip. */
  afterMs?: number;
  /** The record from the process that proves it. */
  evidence?: string;
}

/** One round trip, under way or finished. */
export interface Verification {
  id: string;
  at: number;
  from: string;
  to: string;
  /** Whether the scripted model stood in for the real one. */
  rehearsal: boolean;
  running: boolean;
  ok: boolean;
  steps: Step[];
  /** The receiver's answer, verbatim. */
  answer?: string;
  failure?: { step: StepName; cause: string; fix: string };
}
