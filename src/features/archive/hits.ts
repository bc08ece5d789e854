import { t } from '@vscode/l10n';
import type { Passage } from '../../agents/claude/passages';
import { InputError } from '../../base/errors';
import { mebibyte } from '../../base/text';
import type { Mask } from '../secrets';
import type { Conversation, Owner } from './archive';
import { linesIn, readBlocks } from './blocks';
import type { Kept } from './copy';
import { parseEntry, passageReader, tab } from './entry';
import { excerptOf, wholeLetter, type Query } from './query';
import { findMatches, type Filter } from './search';

export interface Hit extends Owner, Pick<Passage, 'role' | 'from'> {
  /** Names the passage for `contextOf`. */
  id: string;
  at: string;
  excerpt: string;
}

export interface Context extends Owner {
  passages: (Passage & { id: string; at: string; isCut: boolean })[];
  hasEarlier: boolean;
  hasLater: boolean;
}

/** The most of a hit's own passage, and of each of its neighbours, that a context holds. */
const hitLength = 1_000_000;
const neighbourLength = 2000;

export function hitsIn(
  conversations: Conversation[],
  query: Query,
  filter: Filter,
  mask: Mask,
): Hit[] {
  const read = passageReader();
  return findMatches(conversations, query, filter).map(({ source, entry, position }) => {
    const { text, from } = read(source.copy, entry);
    return {
      id: `${source.copy.id}-${position}`,
      ...source.owner,
      at: new Date(entry.at).toISOString(),
      role: entry.role,
      from,
      excerpt: excerptOf(mask(text), query),
    };
  });
}

/** A hit's whole passage, with up to `around` passages on either side. */
export function contextOf(
  conversations: Conversation[],
  id: string,
  around: number,
  mask: Mask,
): Context {
  const [copyId, place] = id.split('-');
  const source = conversations.find(({ copy }) => copy.id === copyId);
  const heads = source ? headsIn(source) : [];
  const at = heads.findIndex(({ position }) => String(position) === place);
  if (!source || at < 0) throw new InputError(t('The archive has no passage "{0}".', id));

  const read = passageReader();
  const near = heads.slice(Math.max(0, at - around), at + around + 1);
  const passages = near.map(({ position, head }) => {
    const entry = parseEntry(head);
    const { role, text, from } = mask(read(source.copy, entry));
    const end = wholeLetter(text, String(position) === place ? hitLength : neighbourLength);
    const time = new Date(entry.at).toISOString();
    const isCut = end < text.length;
    return {
      id: `${source.copy.id}-${position}`,
      at: time,
      role,
      text: text.slice(0, end),
      from,
      isCut,
    };
  });
  return {
    ...source.owner,
    passages,
    hasEarlier: at > around,
    hasLater: at + around + 1 < heads.length,
  };
}

/** A passage of a context as plain text. */
export function wholeText({ text, isCut }: Context['passages'][number]): string {
  return isCut ? `${text}…` : text;
}

/** Such as `assistant`, or `message from chief`, which must not pass for the user's words. */
export function speakerOf({ role, from = 'user' }: Pick<Passage, 'role' | 'from'>): string {
  return from === 'user' ? role : `message from ${from}`;
}

function headsIn({ copy, state }: Kept): { position: number; head: string }[] {
  const heads = [];
  for (const block of readBlocks(copy.index, 0, state.indexBytes, mebibyte)) {
    for (const { start, bytes } of linesIn(block.bytes)) {
      heads.push({
        position: block.start + start,
        head: bytes.toString('latin1', 0, bytes.indexOf(tab)),
      });
    }
  }
  return heads;
}
