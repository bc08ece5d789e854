import { diffArrays } from 'diff';
import { dayOf } from '../../base/day';
import { addToArchive, archiveOf } from './archive';
import { eolOf, linesOf, outlineOf, withAncestors } from './blocks';
import { joinBlocks } from './compose';
import { keyOf } from './edits';
import { wordsOf } from './shorten';
import { countCharacters } from './size';
import { maxChangedLines, remember, withHistory } from './undo';

/** A shorter handoff is rewritten whole in the ordinary course of work. */
const leastLoss = 300;

/**
 * If `desk` dropped most of a handoff by changing `before` to `after`, makes that a distillation:
 * what left goes to the archive, and it can be undone. Tells whether it did.
 */
export async function keepDropped(
  file: string,
  { before, after }: { before: string; after: string },
  desk: string,
): Promise<boolean> {
  const kept = new Set(outlineOf(after).blocks.map((block) => keyOf(wordsOf(block))));
  const { blocks } = outlineOf(before);
  const lost = blocks.filter((block) => !kept.has(keyOf(wordsOf(block))));
  const loss = lost.reduce((sum, { text, gap }) => sum + countCharacters(text + gap), 0);
  if (loss < leastLoss || loss <= countCharacters(before) / 2) return false;

  const inContext = new Set(lost.flatMap(withAncestors));
  const leaving = joinBlocks(
    blocks.filter((block) => inContext.has(block)),
    eolOf(before),
  );
  const archive = archiveOf(file, dayOf(Date.now()));
  await withHistory(file, () => {
    const entry = addToArchive(archive, leaving);
    const origins = originsOf(before, after);
    remember(file, { before, after, origins, archive, entry, droppedBy: desk });
  });
  return true;
}

function originsOf(before: string, after: string): number[] {
  const lines = linesOf(after);
  const changes = diffArrays(linesOf(before), lines, { maxEditLength: maxChangedLines });
  let line = 0;
  const origins = changes?.flatMap(({ added, removed, value }) => {
    if (removed) line += value.length;
    return removed ? [] : value.map(() => (added ? -1 : line++));
  });
  return origins ?? lines.map(() => -1);
}
