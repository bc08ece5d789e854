import { mergeLines } from '../../src/base/merge';

/** The fields that the user changed: each as it was typed, and as it was stored at the time. */
export type FormDraft = Record<string, { typed: unknown; was: unknown }>;

export function withTyped(draft: FormDraft, typed: object, stored: object): FormDraft {
  const more = Object.entries(typed).map(
    ([name, value]: [string, unknown]) =>
      [name, { typed: value, was: valueIn(stored, name) }] as const,
  );
  const all = Object.entries({ ...draft, ...Object.fromEntries(more) });
  return Object.fromEntries(all.filter(([, field]) => !isSame(field.typed, field.was)));
}

/** The user's changes, made to what is stored now. A draft may be days older than its file. */
export function changesIn<Values extends object>(
  draft: FormDraft,
  stored: Values,
): Partial<Values> {
  return Object.fromEntries(
    Object.entries(draft).map(([name, { was, typed }]) => [
      name,
      merged(was, typed, valueIn(stored, name)),
    ]),
  ) as Partial<Values>;
}

/** What was typed while `sent` was being saved. */
export function typedSince(sent: FormDraft, draft: FormDraft): FormDraft {
  const later = Object.entries(draft)
    .filter(([name, { typed }]) => !isSame(typed, sent[name]?.typed))
    .map(([name, { typed, was }]) => [name, { typed, was: sent[name]?.typed ?? was }] as const);
  return Object.fromEntries(later);
}

/** Lists and texts of several lines keep the changes of both. Of a single value, the user's holds. */
function merged(was: unknown, typed: unknown, now: unknown): unknown {
  if (isSame(was, now)) return typed;
  const all = [was, typed, now];
  if (all.every((value): value is unknown[] => Array.isArray(value))) {
    const [old = [], ours = [], theirs = []] = all;
    const isKept = (item: unknown): boolean =>
      !old.includes(item) || (ours.includes(item) && theirs.includes(item));
    return [...new Set([...ours, ...theirs])].filter(isKept);
  }
  if (all.every((value) => typeof value === 'string') && all.some((text) => text.includes('\n'))) {
    const [old = '', ours = '', theirs = ''] = all;
    // Saving trims a text, which is no change by another hand.
    if (ours.trim() !== theirs.trim()) return mergeLines(old, ours, theirs);
  }
  return typed;
}

function valueIn(values: object, name: string): unknown {
  return (values as Record<string, unknown>)[name];
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
