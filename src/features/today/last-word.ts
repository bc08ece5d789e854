import { stateFolder } from '../../base/state';
import { Conversations, deskFolder } from '../../core/desk/conversations';
import type { Entry } from '../../core/desk/entry';
import { historySince } from '../../core/desk/history';

export interface LastWord {
  /** In Markdown. */
  text: string;
  at: number;
}

/** What a desk last said in the user's conversation from a time on, other than about its handoff. */
export function lastWordOf(folder: string, desk: string, since: number): LastWord | undefined {
  const home = deskFolder(stateFolder(folder), desk);
  const { standing } = new Conversations(home);
  const entries = historySince(home, since).filter(({ conversation }) => conversation === standing);
  return lastWordIn(entries, since);
}

/** The whole of the last thing that was said in these entries, other than about the handoff. */
export function lastWordIn(entries: readonly Entry[], since = 0): LastWord | undefined {
  let isToUser = true;
  let goesOn = false;
  let last: LastWord | undefined;
  for (const entry of entries) {
    if (entry.kind === 'message') isToUser = entry.card?.kind !== 'handoff';
    const isWord = entry.kind === 'text' && isToUser && entry.at >= since;
    // A reply that reached the output limit goes on in the next entry, as does a late remark.
    if (isWord)
      last = { text: goesOn && last ? `${last.text}\n\n${entry.text}` : entry.text, at: entry.at };
    goesOn = isWord;
  }
  return last;
}
