import { t } from '@vscode/l10n';
import { afterCheck, handToUser, type Change } from '../lifecycle';
import type { MergeVerdict } from '../isolation';
import type { Card } from '../ticket';

/** Whether it is finished, and blocked only until its work can be merged. */
export function awaitsMerge({ status, blockedUntil }: Card): boolean {
  return status === 'blocked' && blockedUntil === 'merge';
}

/** What becomes of a ticket once its worktree has been merged, or has not. */
export function afterMerge(ticket: Card, verdict: MergeVerdict, now: number): Change {
  switch (verdict.merge) {
    case 'waits': {
      const change = handToUser(ticket, verdict.refusal, now);
      return { ...change, fields: { ...change.fields, blockedUntil: 'merge' } };
    }
    case 'failed': {
      const text = t('It could not be merged ({0}).', verdict.ending);
      const note = { by: 'office', text, output: verdict.output };
      return { ...backToDesk(ticket, afterCheck(ticket, verdict, now)), note };
    }
    case 'done': {
      const { check, report } = verdict;
      const change = afterCheck(ticket, check ?? { passed: true, ending: '', output: '' }, now);
      const text = check ? `${t('The check passed.')} ${report}` : report;
      return {
        ...change,
        fields: { ...change.fields, ...(!check && { verified: false, seal: null }) },
        note: { by: 'office', text, output: check?.output },
      };
    }
  }
}

/** A ticket that waited for its merge has no desk on it, so after a failure it is opened again. */
export function backToDesk(ticket: Card, change: Change): Change {
  if (!awaitsMerge(ticket) || change.status !== 'blocked') return change;
  const isGivenUp = change.fields?.blockedReason !== undefined;
  const unblocked = { blockedReason: null, waitingOn: null, blockedUntil: null };
  const fields = { ...unblocked, ...change.fields };
  return { ...change, status: isGivenUp ? 'blocked' : 'open', fields };
}
