import { addArchive } from './archive';
import { addCost } from './cost';
import { addDelegation } from './delegation';
import { addDesks } from './desks';
import type { Editor } from './editor';
import { addGate } from './gate';
import { addHandoff } from './handoff';
import { addJob } from './job';
import { addOrg } from './org';
import { addQueue } from './queue';
import { addSession } from './session';

/** What features add to the tree is shown in this order. */
export const features: readonly ((editor: Editor) => void)[] = [
  addDesks,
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
