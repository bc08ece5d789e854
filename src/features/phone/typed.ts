import { t } from '@vscode/l10n';
import { caseless, searchForm } from '../../base/unicode';
import { requireDesk } from '../../core/team/names';
import type { Team } from '../../core/team/team';
import type { Incoming } from './channel';

export type Command = 'status' | 'stop' | 'go' | 'help';

/** Each command in the user's language. The English word always works too. */
export function commandWords(): Record<Command, string> {
  return { status: t('status'), stop: t('stop'), go: t('go'), help: t('help') };
}

/**
 * A message that is one of these words and nothing else. Slack keeps all that has a slash for
 * itself, so none is needed, except in a reply: there the word may be the answer.
 */
export function commandIn({ text, files, replyTo }: Incoming): Command | undefined {
  const [, slash, word] = /^(\/?)(\p{L}+)[.!?。]?$/u.exec(searchForm(text).trim()) ?? [];
  if (files.length > 0 || (replyTo !== undefined && !slash)) return undefined;
  // Telegram sends `/start` whenever the chat is opened anew.
  if (slash && word === 'start') return 'help';
  const known = Object.entries(commandWords()) as [Command, string][];
  return known.find((forms) => forms.some((form) => form === word))?.[0];
}

/** Splits `@desk text` or `desk: text`. Before a colon, a word that names no desk is just text. */
export function addressIn(text: string, team: Team): { desk?: string; text: string } {
  // A phone's keyboard begins with a capital.
  const deskNamed = (typed: string): string | undefined =>
    team.desks.find((desk) => caseless(desk.name) === caseless(typed.trim()))?.name;
  const [named, name] = /^\s*[@＠]([^\s:：,]+)[:：,]?\s*/.exec(text) ?? [];
  if (named && name)
    return {
      desk: deskNamed(name) ?? requireDesk(team, name).name,
      text: text.slice(named.length),
    };
  const [opening = '', word = ''] = /^\s*([^\n:：]{1,200})[:：]\s*/.exec(text) ?? [];
  const desk = deskNamed(word);
  return desk === undefined ? { text } : { desk, text: text.slice(opening.length) };
}
