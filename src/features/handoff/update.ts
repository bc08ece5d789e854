import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { withDate, withItems, withReplaced } from './edits';
import { readingOf, type Reading } from './roles';
import { weakenedRules } from './rules';
import { wordsOf } from './shorten';
import { withTicks } from './ticks';
import type { Update } from './waiting';

/**
 * A handoff after a desk's update. `isLate`: the desk is not there to try again, so a correction
 * that no longer fits becomes a note.
 */
export function updated(source: string, update: Update, day: string, isLate: boolean): string {
  let text = source;

  for (const { old, new: replacement } of update.replace ?? []) {
    try {
      text = corrected(readingOf(text), old, replacement);
    } catch (error) {
      if (!isLate) throw error;
      if (replacement.trim() && !text.includes(replacement))
        text = withItems(readingOf(text), 'open', [replacement]);
    }
  }
  text = withDate(readingOf(text), day);
  const ticked = withTicks(readingOf(text), update.done ?? [], isLate);
  text = ticked.text;
  const additions = [
    ['finished', ticked.others],
    ['open', update.inProgress],
    ['prohibition', update.prohibitions],
    ['lesson', update.lessons],
  ] as const;
  for (const [section, items = []] of additions) {
    if (items.length > 0) text = withItems(readingOf(text), section, items);
  }
  return text;
}

function corrected(reading: Reading, old: string, replacement: string): string {
  const after = withReplaced(reading.text, old, replacement);
  const [lost] = weakenedRules(reading, after);
  if (lost === undefined) return after;
  throw new InputError(
    t('Only the user may change a prohibition or a pinned block: {0}', wordsOf(lost)),
  );
}
