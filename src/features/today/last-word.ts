import { stateFolder } from '../../base/state';
import { Conversations, deskFolder } from '../../core/desk/conversations';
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
  let isToUser = true;
  let goesOn = false;
  let last: LastWord | undefined;
  for (const entry of historySince(home, since)) {
    if (entry.conversation !== standing) continue;
    if (entry.kind === 'message') isToUser = entry.card?.kind !== 'handoff';
    const isWord = entry.kind === 'text' && isToUser && entry.at >= since;
    // A reply that reached the output limit goes on in the next entry.
    if (isWord)
      last = { text: goesOn && last ? `${last.text}\n\n${entry.text}` : entry.text, at: entry.at };
    goesOn = isWord;
  }
  return last;
}
