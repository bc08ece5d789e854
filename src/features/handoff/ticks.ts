import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { withAncestors, type Block } from './blocks';
import { bareItem, keyOf, withDone } from './edits';
import type { Part, Reading } from './roles';
import { wordsOf } from './shorten';

interface OpenItem {
  block: Block;
  /** Its words, then those with one more heading before them each: "Lee order: Send invoice". */
  names: string[];
  keys: string[];
}

/**
 * Ticks the open items that are `done`, and gives what else is. Words that fit items in several
 * places are refused, or if `isLate`, given back as a note that leaves them all open.
 */
export function withTicks(
  reading: Reading,
  done: readonly string[],
  isLate: boolean,
): { text: string; others: string[] } {
  const open = done.length > 0 ? reading.parts.filter(isTickable).map(openItem) : [];
  const ticked = new Set<Block>();
  const others: string[] = [];
  for (const [key, words] of new Map(done.map((each) => [keyOf(bareItem(each)), each]))) {
    const fitting = open.filter(({ keys }) => keys.includes(key));
    const names = distinctNames(fitting);
    if (!fitting[0]) others.push(words);
    else if (names.length === 1) ticked.add(fitting[0].block);
    else if (isLate) others.push(`${names.join(' / ')} (?)`);
    else {
      const choices = names.map((name) => `"${name}"`).join(', ');
      throw new InputError(
        t('"{0}" fits several open items, so nothing was saved. Name one: {1}', words, choices),
      );
    }
  }
  // From the end, so that the places of the others hold.
  const text = [...ticked].sort((a, b) => b.id - a.id).reduce(withDone, reading.text);
  return { text, others };
}

function isTickable({ role, block }: Part): boolean {
  if (role === 'pinned' || block.kind !== 'item') return false;
  return role === 'open' || /^\W*\[ \]/.test(block.text);
}

function openItem({ block }: Part): OpenItem {
  const path = withAncestors(block).map((each) => wordsOf(each).replace(/[:：]$/, ''));
  const names = path.map((_, at) =>
    [wordsOf(block), ...path.slice(1, at + 1)].reverse().join(': '),
  );
  return { block, names, keys: names.map(keyOf) };
}

/** The shortest name of each that fits no other. Repeats under one heading share theirs. */
function distinctNames(items: OpenItem[]): string[] {
  const distinct = [...new Map(items.map((item) => [item.keys.at(-1), item])).values()];
  return distinct.map((item) => {
    const at = item.keys.findIndex((key) =>
      distinct.every((other) => other === item || !other.keys.includes(key)),
    );
    return item.names.at(at) ?? '';
  });
}
