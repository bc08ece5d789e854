import type { Block } from './blocks';
import type { Part, Reading } from './roles';

/*
 * A long run of sections that nothing dates or numbers may still be a log, and run either way. So
 * its sections take turns for room from both ends inward: the last, the first, the last but one.
 */

const longRun = 16;

/** The turn of each block, by its id. It is 0 outside such a run. */
export function turnsOf({ blocks, parts }: Reading): number[] {
  const runs = new Map<Block | undefined, Block[]>();
  for (const { block } of parts.filter(isUndatedSection)) {
    const run = runs.get(block.parent) ?? [];
    run.push(block);
    runs.set(block.parent, run);
  }
  const turns = blocks.map(() => 0);
  for (const run of runs.values()) {
    if (run.length < longRun) continue;
    for (const [at, { id }] of run.entries()) {
      turns[id] = Math.min(2 * (run.length - 1 - at), 2 * at + 1);
    }
  }
  for (const { id, parent } of blocks) turns[id] ||= (parent && turns[parent.id]) ?? 0;
  return turns;
}

function isUndatedSection({ block: { kind, children }, setting }: Part): boolean {
  return setting !== 'log' && (kind === 'heading' || (kind === 'paragraph' && children.length > 0));
}
