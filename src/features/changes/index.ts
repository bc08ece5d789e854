import type { Office } from '../../core/office/office';
import type { Changes } from './service/changes';

export type { Changes };

/** Filled by `joinChanges`. Those who only list changes need not load the service. */
export const services = new WeakMap<Office, Changes>();

/** For the features that join the office after this one. */
export function changesIn(office: Office): Changes {
  const changes = services.get(office);
  if (!changes) throw new Error('Changes have not joined the office yet.');
  return changes;
}

export {
  byPath,
  changeOf,
  filesOf,
  isContested,
  type Change,
  type ChangedFile,
  type Heading,
  type Step,
} from './change';
export { Journal } from './journal';
export {
  askForChanges,
  changeAction,
  changeRequests,
  changesTopic,
  listChanges,
} from './operations';
export { isForMessage, revisionSubject } from './revisions';
export { Tracker } from './tracker';
export { hashOf, isFileOrLink, isSame, type Version } from './version';
export { countText } from './wording';
