import path from 'node:path';
import { messageOf } from '../../../base/errors';
import { watchPaths, type Watcher } from '../../../base/watch';
import { handoffOf } from '../../../core/team/handoff-file';
import { defaultBudget, measureHandoff } from '../../handoff';
import type { TeamSnapshot } from '../triggers';
import { Board, blocksOn, Layout, isClosed } from '../../queue';
import type { Team } from '../../../core/team/team';

/** Handoffs age by the day, so an hourly look is enough. */
export const checkEveryMs = 3_600_000;
/** A ticket that is being moved is gone for a moment. */
const settleMs = 250;

export function handoffAges({ folder, desks }: Team): NonNullable<TeamSnapshot['handoffs']> {
  return desks.flatMap((desk) => {
    try {
      const size = measureHandoff(handoffOf(folder, desk).file, defaultBudget);
      return size ? { desk: desk.name, ageDays: size.ageDays } : [];
    } catch (error) {
      console.error(messageOf(error));
      return [];
    }
  });
}

export function queueCounts(folder: string): NonNullable<TeamSnapshot['queue']> {
  const tickets = new Board(folder).all();
  const unfinished = tickets.filter((ticket) => !isClosed(ticket) && !ticket.parked);
  const blocks = blocksOn(tickets);
  return {
    unfinished: unfinished.length,
    blocked: unfinished.filter(({ file }) => blocks.has(file)).length,
  };
}

export function watchQueue(folder: string, onChange: () => void): Watcher {
  let timer: NodeJS.Timeout | undefined;
  const watcher = watchPaths([path.join(folder, new Layout(folder).root)], () => {
    clearTimeout(timer);
    timer = setTimeout(onChange, settleMs);
  });
  return {
    ready: watcher.ready,
    dispose() {
      clearTimeout(timer);
      watcher.dispose();
    },
  };
}
