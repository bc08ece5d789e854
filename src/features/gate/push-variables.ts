export type Environment = Readonly<Record<string, string | undefined>>;

/** How many of the `GIT_CONFIG_*` settings are the user's own. */
export const ownCount = 'DESKS_GIT_CONFIG_COUNT';
/** `push` or `force-push`, for a program that was approved with such pushes in view. */
export const approvedPush = 'DESKS_APPROVED_PUSH';

/** Git LFS uploads from its pre-push hook: before any approval, and to an address that it cannot use. */
export const skipLfsPush = 'GIT_LFS_SKIP_PUSH';

export function withoutPushBlock(env: Environment): Environment {
  return { ...env, GIT_CONFIG_COUNT: env[ownCount] ?? '0', [skipLfsPush]: '0' };
}

export function isApprovedAlready(env: Environment, isForced: boolean): boolean {
  return env[approvedPush] === 'force-push' || (env[approvedPush] === 'push' && !isForced);
}

/** Whether setting or unsetting this variable lets pushes past the gate. `*` is all variables. */
export function opensPushBlock(name: string): boolean {
  return name === '*' || name === approvedPush || name.startsWith('GIT_CONFIG_COUNT');
}
