import { t } from '@vscode/l10n';
import { InputError } from '../files/errors';
import { bareItem, keyOf, withDate, withDone, withItems, withReplaced } from './edits';
import { readingOf, type Part, type Reading } from './roles';
import { lostRules } from './rules';
import { wordsOf } from './shorten';
import type { Update } from './waiting';

/**
 * A handoff after a desk's update. `isLate`: the desk is not there to try again, so a correction
 * that no longer fits becomes a note.
 */
export function updated(source: string, update: Update, day: string, isLate: boolean): string {
  let text = source;
  let latest: Reading | undefined;
  // Reading a long handoff takes most of the time, so it is read again only after a change.
  const reading = (): Reading => (latest = latest?.text === text ? latest : readingOf(text));

  for (const { old, new: replacement } of update.replace ?? []) {
    try {
      text = corrected(reading(), old, replacement);
    } catch (error) {
      if (!isLate) throw error;
      if (replacement.trim() && !text.includes(replacement))
        text = withItems(reading(), 'open', [replacement]);
    }
  }
  text = withDate(reading(), day);
  const ticked = withTicks(reading(), update.done ?? []);
  text = ticked.text;
  const additions = [
    ['finished', ticked.others],
    ['open', update.inProgress],
    ['prohibition', update.prohibitions],
    ['lesson', update.lessons],
  ] as const;
  for (const [section, items = []] of additions) {
    if (items.length > 0) text = withItems(reading(), section, items);
  }
  return text;
}

/** Ticks the open items that are `done`, and gives what else is. */
function withTicks(reading: Reading, done: readonly string[]): { text: string; others: string[] } {
  const unmatched = new Map(done.map((words) => [keyOf(bareItem(words)), words]));
  const matched = reading.parts.filter(
    (part) => isTickable(part) && unmatched.delete(keyOf(wordsOf(part.block))),
  );
  // From the end, so that the places of the others hold.
  const text = matched.reduceRight((all, { block }) => withDone(all, block), reading.text);
  return { text, others: [...unmatched.values()] };
}

function isTickable({ role, block }: Part): boolean {
  if (role === 'pinned' || block.kind !== 'item') return false;
  return role === 'open' || /^\W*\[ \]/.test(block.text);
}

function corrected(reading: Reading, old: string, replacement: string): string {
  const after = withReplaced(reading.text, old, replacement);
  const [lost] = lostRules(reading, after);
  if (lost === undefined) return after;
  throw new InputError(
    t('Only the user may change a prohibition or a pinned block: {0}', wordsOf(lost)),
  );
}
