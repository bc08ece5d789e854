import type { Office } from '../../core/office/office';
import type { Requests } from './service/requests';

/** Filled by `joinGate`. */
export const gates = new WeakMap<Office, Requests>();

/** For the features that join the office after this one, and hold something at the gate. */
export function gateIn(office: Office): Requests {
  const requests = gates.get(office);
  if (!requests) throw new Error('The gate has not joined the office yet.');
  return requests;
}

export { approvalsStore, gatekeeperOf } from './approvals';
export { AuditLog, type AuditRecord } from './audit-log';
export { CallChecker } from './checker';
export { commandCommits, commandPushes } from './command';
export { commitBlock, liftCommitBlock, stoppedByDesks } from './commit-block';
export { gateSection } from './config';
export { remoteUrls } from './git';
export { decisionText, refusalText } from './prompts';
export { lifted } from './push-block';
export { approvedPush } from './push-variables';
export { pushingHooks, type PushingHook } from './pushing-hooks';
export { actionText, planTool } from './request';
export { noDesk, pushBlockFor } from './service/pushes';
