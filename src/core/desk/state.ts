import { t } from '@vscode/l10n';
import type { DeskStatus } from './status';

/** Something that keeps a desk from working, with its explanation. */
export type Obstacle = Pick<DeskStatus, 'until' | 'reason'> & { detail: string } & {
  state: 'rate-limited' | 'retrying' | 'not-signed-in' | 'failed' | 'paused' | 'in-terminal';
};

/** The facts that a desk's state follows from. Each comes from an event, never from a model's words. */
export interface Facts {
  process: 'none' | 'starting' | 'running';
  obstacle?: Obstacle;
  /** The title of the oldest thing that waits for the user. */
  need?: string;
  /** The desks whose answers it is waiting for. */
  asking: readonly string[];
  isInTurn: boolean;
  activity?: string;
  backgroundTask?: string;
  isWaitingForRoom: boolean;
}

export function stateOf(facts: Facts): Pick<DeskStatus, 'state' | 'detail' | 'until' | 'reason'> {
  if (facts.need !== undefined) return { state: 'needs-you', detail: facts.need };
  if (facts.obstacle) return facts.obstacle;
  if (facts.isWaitingForRoom) {
    return { state: 'asleep', detail: t('Waiting: too many desks are awake') };
  }
  if (facts.process === 'none') return { state: 'asleep' };
  if (facts.process === 'starting') return { state: 'starting' };
  if (facts.asking.length > 0) return { state: 'asking', detail: facts.asking.join(', ') };
  if (facts.isInTurn) return { state: 'working', detail: facts.activity };
  if (facts.backgroundTask !== undefined) return { state: 'working', detail: facts.backgroundTask };
  return { state: 'idle' };
}

export function rateLimited(until: number, reason = ''): Obstacle {
  const time = new Date(until).toLocaleString(undefined, {
    dateStyle: 'short',
    timeStyle: 'short',
  });
  const detail = `${t('Rate-limited until {0}.', time)} ${reason}`.trim();
  return { state: 'rate-limited', until, reason, detail };
}

export function notSignedIn(): Obstacle {
  return {
    state: 'not-signed-in',
    detail: t(
      'Claude Code is not signed in, or its key was refused. Open Claude Code and sign in.',
    ),
  };
}
