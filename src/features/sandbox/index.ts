import type { Office } from '../../core/office/office';
import type { Sandboxes } from './service/sandboxes';

/** Filled by `joinSandbox`. */
export const services = new WeakMap<Office, Sandboxes>();

/** For the features that join the office after this one. */
export function sandboxesIn(office: Office): Sandboxes {
  const sandboxes = services.get(office);
  if (!sandboxes) throw new Error('The sandbox has not joined the office yet.');
  return sandboxes;
}

export { signOfBreakage } from './breakage';
export { onlyPushes } from './git';
export { askToConnect } from './service/connections';
