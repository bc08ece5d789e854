import { isPush, type Action, type Effects, type Pusher } from './action';
import type { Invocation } from '../../base/shell/read';

/** A program or a text that is run, with where it stands in the command line. */
export interface Step extends Partial<Pick<Invocation, 'at' | 'program' | 'isSeenThrough'>> {
  actions: readonly Action[];
  isPlain: boolean;
}

/** The simple commands among these steps that show a push, or something that pushes on the way. */
export function pushersAmong(steps: readonly Step[]): Pusher[] {
  const places = new Set(steps.filter(({ actions }) => actions.some(mayPush)).map(({ at }) => at));
  return [...places].flatMap((at): Pusher[] => {
    if (at === undefined) return [];
    const own = steps.filter((step) => step.at === at && !step.isSeenThrough);
    const actions = own.flatMap((step) => step.actions);
    return [{ at, may: own.every(hidesNothing) ? 'bypass' : strongest(actions) }];
  });
}

/** Where it is not known which part pushes, as in PowerShell, the whole command line does. */
export function pushersOf({ pushers, actions }: Effects): Pusher[] {
  return pushers.length === 0 && actions.some(mayPush) ? [{ may: strongest(actions) }] : pushers;
}

/** In a sandbox git has no keys, so even a push that was seen must go through the block's helper. */
export function withoutBypass(pushers: readonly Pusher[], actions: readonly Action[]): Pusher[] {
  return pushers.map((one) => (one.may === 'bypass' ? { ...one, may: strongest(actions) } : one));
}

/** Releases and deploys often push on the way, and the user should not be asked twice. */
function mayPush({ kind, rule }: Action): boolean {
  return /push|publish|deploy/.test(kind) || rule.startsWith('gh pr');
}

function hidesNothing({ program, actions, isPlain }: Step): boolean {
  return actions.length === 0 ? isPlain : program === 'git' && actions.some(isPush);
}

function strongest(actions: readonly Action[]): Pusher['may'] {
  return actions.some(({ kind }) => kind === 'force-push') ? 'force-push' : 'push';
}
