import type { Day } from '../../base/day';
import { outlineOf, withAncestors } from './blocks';
import { hasYear, isDate, keysOfDates } from './dates';
import { indexMark } from './roles';
import { wordsOf } from './shorten';

/** A block of a handoff or an archive, with what it takes to read it by itself. */
export interface Note {
  text: string;
  /** The lead-in or heading that it stands under, unless that only gives its day. */
  under?: string;
  /** The day of the log entry that it is part of. */
  day?: Day;
}

export function notesIn(text: string): Note[] {
  const { blocks } = outlineOf(text);
  const words = blocks.map(wordsOf);
  // A date further into a block is one that it speaks of, not the day on which it was written.
  const keys = keysOfDates(
    blocks.map(({ kind }, at) => words[at]?.slice(0, kind === 'heading' ? 200 : 16) ?? ''),
  );
  const dayOf = (id: number): Day | undefined => {
    const key = keys[id] ?? 0;
    return hasYear(key)
      ? String(key)
          .replace(/(\d\d)(\d\d)$/, '-$1-$2')
          .replace(/-00$/, '')
      : undefined;
  };
  return blocks.flatMap((block) => {
    const own = words[block.id] ?? '';
    const isFrame = ['heading', 'rule', 'front-matter', 'table-head'].includes(block.kind);
    if (isFrame || block.headsDay || own.includes(indexMark)) return [];
    const ids = withAncestors(block).map(({ id }) => id);
    const above = words[block.parent?.id ?? -1];
    const saysOnlyDay = above !== undefined && isDate(above) && dayOf(ids[1] ?? -1) !== undefined;
    const day = ids.map(dayOf).find(Boolean);
    return { text: own, under: saysOnlyDay ? undefined : above, day };
  });
}
