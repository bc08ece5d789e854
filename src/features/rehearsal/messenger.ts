import { call, type Script } from '../../agents/claude/scripted/model';

/** Plays both sessions of a SendMessage check: each sends the one message that it was told to. */
export const messengerScript: Script = ({ prompt, system, calls }) => {
  const orders = prompt.includes('What is the check word?') ? prompt + system : '';
  const [, to, message] = /SendMessage once to (?:ask|tell) "(.+?)": "(.+?)"/.exec(orders) ?? [];
  return to && calls.length === 0
    ? call('SendMessage', { to, message, summary: 'Check' })
    : 'Done.';
};
