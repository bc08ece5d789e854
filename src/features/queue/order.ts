import type { Card } from './ticket';
import { priorities, type Priority } from './vocabulary';

/** Where a ticket now stands among those of its priority. */
interface Placing {
  file: string;
  order: number;
  /** Only where it changes. */
  priority?: Priority;
}

const step = 1000;

/**
 * The fewest changes that put `moved` at `index` among `others`, which are sorted by urgency. It takes
 * the priority of the tickets that it lands between. Tickets with no order come last, so those
 * above it are given one. Made in turn, the changes move no other ticket at any moment.
 */
export function placeAt(others: readonly Card[], moved: Card, index: number): Placing[] {
  const rankOf = ({ priority }: Card): number => priorities.indexOf(priority);
  const [before, after] = [others[index - 1], others[index]];
  const [highest, lowest] = [before ? rankOf(before) : 0, after ? rankOf(after) : Infinity];
  const priority = priorities[Math.min(Math.max(rankOf(moved), highest), lowest)] ?? moved.priority;
  const above = others.slice(0, index).filter((other) => other.priority === priority);
  let ceiling = after?.priority === priority ? after.order : undefined;
  // With room for the new orders, and none yet below, counting goes on from the last that has one.
  const unordered = above.filter(({ order }) => order === undefined).length;
  ceiling ??= (above.at(-1 - unordered)?.order ?? 0) + (unordered + 2) * step;

  const placings: Placing[] = [];
  const line = [...above, moved];
  for (let at = line.length - 1; at >= 0; at--) {
    const { file, order } = line[at] ?? moved;
    if (file !== moved.file && order !== undefined && order < ceiling) break;
    const floor = line[at - 1]?.order ?? -Infinity;
    const room = ceiling - floor;
    ceiling -= room > step || room < 2 ? step : Math.floor(room / 2);
    const isRanked = file === moved.file && priority !== moved.priority;
    placings.unshift({ file, order: ceiling, ...(isRanked && { priority }) });
  }
  return placings;
}
