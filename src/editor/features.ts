import { addArchive } from './archive';
import { addConversations } from './conversation';
import { addCost } from './cost';
import { addDelegation } from './delegation';
import { addDesks } from './desks';
import type { Editor } from './editor';
import { addExchanges } from './exchanges';
import { addGate } from '../features/gate/editor';
import { addHandoff } from '../features/handoff/editor';
import { addJob } from './job';
import { addNeeds } from './needs';
import { addOrg } from './org';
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
