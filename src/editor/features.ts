import { archiveManifest } from '../features/archive/editor/manifest';
import { auditManifest } from '../features/audit/editor/manifest';
import { changesManifest } from '../features/changes/editor/manifest';
import { conversationManifest } from '../features/conversation/editor/manifest';
import { costManifest } from '../features/cost/editor/manifest';
import { delegationManifest } from '../features/delegation/editor/manifest';
import { desksManifest } from '../features/desks/editor/manifest';
import { exchangesManifest } from '../features/exchanges/editor/manifest';
import { gateManifest } from '../features/gate/editor/manifest';
import { handoffManifest } from '../features/handoff/editor/manifest';
import { jobManifest } from '../features/job/editor/manifest';
import { todayManifest } from '../features/today/editor/manifest';
import { orgManifest } from '../features/org/editor/manifest';
import { phoneManifest } from '../features/phone/editor/manifest';
import { queueManifest } from '../features/queue/editor/manifest';
import { renamesManifest } from '../features/renames/editor/manifest';
import { sandboxManifest } from '../features/sandbox/editor/manifest';
import { serversManifest } from '../features/servers/editor/manifest';
import { sessionManifest } from '../features/session/editor/manifest';
import { syncManifest } from '../features/sync/editor/manifest';
import { verifyManifest } from '../features/verify/editor/manifest';
import { versionsManifest } from '../features/versions/editor/manifest';
import { worktreesManifest } from '../features/worktrees/editor/manifest';

/**
 * Each feature's manifest and code. What they add to the tree is shown in this order. The code is
 * imported on demand, since `npm run manifest` reads this list where there is no `vscode`.
 */
export const features = [
  [versionsManifest, () => import('../features/versions/editor')],
  [sandboxManifest, () => import('../features/sandbox/editor')],
  [desksManifest, () => import('../features/desks/editor')],
  [conversationManifest, () => import('../features/conversation/editor')],
  [exchangesManifest, () => import('../features/exchanges/editor')],
  [verifyManifest, () => import('../features/verify/editor')],
  [queueManifest, () => import('../features/queue/editor')],
  [todayManifest, () => import('../features/today/editor')],
  [changesManifest, () => import('../features/changes/editor')],
  [worktreesManifest, () => import('../features/worktrees/editor')],
  [handoffManifest, () => import('../features/handoff/editor')],
  [serversManifest, () => import('../features/servers/editor')],
  [auditManifest, () => import('../features/audit/editor')],
  [gateManifest, () => import('../features/gate/editor')],
  [costManifest, () => import('../features/cost/editor')],
  [orgManifest, () => import('../features/org/editor')],
  [jobManifest, () => import('../features/job/editor')],
  [phoneManifest, () => import('../features/phone/editor')],
  [delegationManifest, () => import('../features/delegation/editor')],
  [sessionManifest, () => import('../features/session/editor')],
  [archiveManifest, () => import('../features/archive/editor')],
  [renamesManifest, () => import('../features/renames/editor')],
  [syncManifest, () => import('../features/sync/editor')],
] as const;
