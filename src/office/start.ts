import { onDamage } from '../base/damage';
import { sweepLocks } from '../base/lock';
import { Office } from '../core/office/office';
import { serve } from '../core/office/server';
import { joinArchive } from '../features/archive/service';
import { joinAttachments } from '../features/attachments/service';
import { joinAudit } from '../features/audit/service';
import { joinChanges } from '../features/changes/service';
import { joinConversation } from '../features/conversation/service';
import { joinCost } from '../features/cost/service';
import { joinDelegation } from '../features/delegation/service';
import { joinDesks } from '../features/desks/service';
import { joinExchanges } from '../features/exchanges/service';
import { joinGate } from '../features/gate/service';
import { joinHandoff } from '../features/handoff/service';
import { joinJob } from '../features/job/service';
import { askBeforeSandboxingJobs } from '../features/job/service/sandbox';
import { joinOrg } from '../features/org/service';
import { joinPhone } from '../features/phone/service';
import { joinQuestions } from '../features/questions/service';
import { joinQueue } from '../features/queue/service';
import { joinRecall } from '../features/recall/service';
import { joinRehearsal } from '../features/rehearsal/service';
import { joinRenames } from '../features/renames/service';
import { joinSandbox } from '../features/sandbox/service';
import { joinSecrets } from '../features/secrets/service';
import { joinServers } from '../features/servers/service';
import { joinSession } from '../features/session/service';
import { joinSync } from '../features/sync/service';
import { joinTerminal } from '../features/terminal/service';
import { joinToday } from '../features/today/service';
import { joinVerify } from '../features/verify/service';
import { joinWorktrees } from '../features/worktrees/service';

/** Briefing parts and tools stand in this order. */
const features: ((office: Office) => void | Promise<void>)[] = [
  joinRehearsal,
  joinSecrets,
  joinServers,
  joinDesks,
  joinConversation,
  joinTerminal,
  joinExchanges,
  joinAttachments,
  joinQuestions,
  joinVerify,
  joinOrg,
  joinChanges,
  joinCost,
  joinJob,
  joinGate,
  joinSandbox,
  askBeforeSandboxingJobs,
  joinAudit,
  joinQueue,
  joinHandoff,
  joinSync,
  joinRecall,
  joinWorktrees,
  joinToday,
  joinDelegation,
  joinSession,
  joinArchive,
  joinRenames,
  joinPhone,
];

/** Puts an office together, and lets clients in. The caller holds the folder's lock. */
export async function startOffice(...parts: ConstructorParameters<typeof Office>): Promise<Office> {
  // Some stores are read while the office is being put together.
  onDamage((title) => queueMicrotask(() => office.needs.tell({ desk: '', title })));
  const office = new Office(...parts);
  await office.children.endLeftovers();
  sweepLocks();

  // No feature may wake a desk before every guard is in place.
  await office.launcher.holdUntil(async () => {
    for (const join of features) await join(office);
  });
  office.lifetime.onClose(async () => {
    office.needs.withdraw();
    await Promise.all([office.roster.stopAll('closed'), office.launcher.stopAll()]);
  });
  office.exchanges.recover();
  await serve(office);
  return office;
}
