import { addArchive } from '../features/archive/editor';
import { addConversations } from '../features/conversation/editor';
import { addCost } from '../features/cost/editor';
import { addDelegation } from '../features/delegation/editor';
import { addDesks } from '../features/desks/editor';
import type { Editor } from './editor';
import { addExchanges } from '../features/exchanges/editor';
import { addGate } from '../features/gate/editor';
import { addHandoff } from '../features/handoff/editor';
import { addJob } from '../features/job/editor';
import { addNeeds } from '../features/needs/editor';
import { addOrg } from '../features/org/editor';
import { addQueue } from '../features/queue/editor';
import { addSession } from '../features/session/editor';
import { addVerify } from '../features/verify/editor';
import { addVersions } from '../features/versions/editor';

/** What features add to the tree is shown in this order. */
export const features: readonly ((editor: Editor) => void)[] = [
  addVersions,
  addNeeds,
  addDesks,
  addConversations,
  addExchanges,
  addVerify,
  addQueue,
  addHandoff,
  addGate,
  addCost,
  addOrg,
  addJob,
  addDelegation,
  addSession,
  addArchive,
];
