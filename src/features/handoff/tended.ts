import type { Office } from '../../core/office/office';
import type { Desk } from '../../core/team/team';

type Step = (desk: Desk) => Promise<void>;

const steps = new WeakMap<Office, Step[]>();

/** Runs `step` after a desk's work, once its handoff has been updated, dated and distilled. */
export function onceTended(office: Office, step: Step): void {
  steps.set(office, [...stepsOnceTended(office), step]);
}

export function stepsOnceTended(office: Office): Step[] {
  return steps.get(office) ?? [];
}
