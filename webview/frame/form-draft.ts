import { clashOf, mergeLines } from '../../src/base/merge';

/** What someone else saved where the user has changed the same. */
export interface FieldClash {
  theirs: unknown;
  /** The field holds their lines beside the user's. Otherwise, saving replaces their value. */
  holdsBoth: boolean;
}

interface DraftField {
  typed: unknown;
  /** As it was stored at the time. */
  was: unknown;
  /** One from before `was`, so that typing on does not hide it. */
  clash?: FieldClash;
}

/** The fields that the user changed. */
export type FormDraft = Record<string, DraftField>;

export function withTyped(draft: FormDraft, typed: object, stored: object): FormDraft {
  const clashes = clashesIn(draft, stored);
  const more = Object.entries(typed).map(
    ([name, value]: [string, unknown]) =>
      [name, { typed: value, was: valueIn(stored, name), clash: clashes[name] }] as const,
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
    Object.entries(draft).map(([name, field]) => [
      name,
      merged(field, valueIn(stored, name)).value,
    ]),
  ) as Partial<Values>;
}

export function clashesIn(draft: FormDraft, stored: object): Record<string, FieldClash> {
  return Object.fromEntries(
    Object.entries(draft).flatMap(([name, field]) => {
      const clash = merged(field, valueIn(stored, name)).clash ?? field.clash;
      return clash ? [[name, clash]] : [];
    }),
  );
}

/** What was typed while `sent` was being saved. */
export function typedSince(sent: FormDraft, draft: FormDraft): FormDraft {
  const later = Object.entries(draft)
    .filter(([name, { typed }]) => !isSame(typed, sent[name]?.typed))
    .map(([name, { typed, was }]) => [name, { typed, was: sent[name]?.typed ?? was }] as const);
  return Object.fromEntries(later);
}

/** Lists and texts of several lines keep the changes of both. Of a single value, the user's holds. */
function merged({ was, typed }: DraftField, now: unknown): { value: unknown; clash?: FieldClash } {
  // Saving trims a text, which is no change by another hand.
  if ([was, typed].some((value) => isSame(trimmed(value), trimmed(now)))) return { value: typed };
  const all = [was, typed, now];
  if (all.every((value): value is unknown[] => Array.isArray(value))) {
    const [old = [], ours = [], theirs = []] = all;
    const isKept = (item: unknown): boolean =>
      !old.includes(item) || (ours.includes(item) && theirs.includes(item));
    return { value: [...new Set([...ours, ...theirs])].filter(isKept) };
  }
  if (all.every((value) => typeof value === 'string') && all.some((text) => text.includes('\n'))) {
    const [old = '', ours = '', theirs = ''] = all;
    const lines = clashOf(old, ours, theirs);
    const clash = lines && { theirs: lines.theirs, holdsBoth: lines.theirs !== '' };
    return { value: mergeLines(old, ours, theirs), clash };
  }
  return { value: typed, clash: { theirs: now, holdsBoth: false } };
}

function trimmed(value: unknown): unknown {
  return typeof value === 'string' ? value.trim() : value;
}

function valueIn(values: object, name: string): unknown {
  return (values as Record<string, unknown>)[name];
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
