import { addArchive } from '../features/archive/editor';
import { addConversations } from './conversation';
import { addCost } from '../features/cost/editor';
import { addDelegation } from '../features/delegation/editor';
import { addDesks } from './desks';
import type { Editor } from './editor';
import { addExchanges } from './exchanges';
import { addGate } from '../features/gate/editor';
import { addHandoff } from '../features/handoff/editor';
import { addJob } from '../features/job/editor';
import { addNeeds } from './needs';
import { addOrg } from '../features/org/editor';
import { addQueue } from '../features/queue/editor';
import { addSession } from './session';
import { addVerify } from './verify';
import { addVersions } from './versions';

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
