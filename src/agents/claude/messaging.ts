import { readLines } from '../../base/log';
import { isRecord, jsonIn } from '../../base/validate';
import { blocksOf, timeOf, titleOf, type TranscriptRecord } from './transcripts';

/** What became of a message, as Claude Code tells its sender. */
export type Fate = 'held' | 'released' | 'expired' | 'denied' | 'refused' | 'dropped';

/** What a record says about Claude Code's own SendMessage. */
export type MessagingEvent =
  | { type: 'sending'; call: string; to: string; text: string }
  /** In the receiver's inbox, which is not yet delivered. */
  | { type: 'sent'; call: string; id: string }
  /** `reachesSessions` is false where the tool could only have reached subagents. */
  | { type: 'unreachable'; call: string; to: string; reachesSessions: boolean }
  | { type: 'notice'; id?: string; fate: Fate }
  | { type: 'received'; id: string; from: string; text: string }
  | { type: 'named'; name: string };

const noticeStart = '[Cross-session delivery notice]';
const telltale = /SendMessage|msg_id|is reachable|delivery notice|"customTitle"/;
const fates: [Fate, RegExp][] = [
  ['expired', /before expiry|expired/],
  ['denied', /denied|declined/],
  ['refused', /refused/],
  ['dropped', /dropped/],
  ['released', /released|approved/],
  ['held', /held/],
];

/** Whether a session with these tools can message other sessions, and not only its subagents. */
export function canMessageSessions(tools: readonly string[]): boolean {
  return tools.includes('SendMessage') && tools.includes('ListAgents');
}

/** The events in a transcript. Only the few lines that may hold one are parsed. */
export function* messagingEventsIn(file: string): Generator<MessagingEvent & { at?: number }> {
  for (const line of readLines(file)) {
    const record = telltale.test(line) && jsonIn(line);
    if (!isRecord(record)) continue;
    for (const event of messagingEvents(record)) yield { ...event, at: timeOf(record) };
  }
}

/** The events in a record of a transcript, or of a running session's output. */
export function messagingEvents(record: TranscriptRecord): MessagingEvent[] {
  const { type, content, attachment } = record;
  if (type === 'queue-operation') return typeof content === 'string' ? noticeIn(content) : [];
  const name = record.customTitle === undefined ? undefined : titleOf(record);
  if (name) return [{ type: 'named', name }];

  // A message that arrives in mid-turn is stored as an attachment.
  const origin = record.origin ?? (isRecord(attachment) ? attachment.origin : undefined);
  if (isRecord(origin) && origin.kind === 'peer') {
    return [
      {
        type: 'received',
        id: textOf(origin.msg_id),
        from: textOf(origin.name),
        text: textOf(origin.body),
      },
    ];
  }
  if (type !== 'user' && type !== 'assistant') return [];

  return blocksOf(record).flatMap((block): MessagingEvent[] => {
    if (block.type === 'result') return resultIn(block.id, block.text);
    if (block.type !== 'call' || block.tool !== 'SendMessage' || !isRecord(block.input)) return [];
    const { to, message } = block.input;
    return [{ type: 'sending', call: block.id, to: textOf(to), text: textOf(message) }];
  });
}

function resultIn(call: string, text: string): MessagingEvent[] {
  const result = text.startsWith('{"success"') && jsonIn(text.split('\n', 1).join());
  if (!isRecord(result)) return [];
  if (typeof result.msg_id === 'string') return [{ type: 'sent', call, id: result.msg_id }];
  const said = textOf(result.message);
  const to = /^No agent named '(.*?)' is reachable/.exec(said)?.[1];
  if (to === undefined) return [];
  return [{ type: 'unreachable', call, to, reachesSessions: !said.includes('use the agent ID') }];
}

function noticeIn(text: string): MessagingEvent[] {
  if (!text.startsWith(noticeStart)) return [];
  // The advice that follows names the other fates too.
  const headline = text.split(/[(.:]/, 1).join();
  const fate = fates.find(([, words]) => words.test(headline))?.[0];
  if (!fate) return [];
  const ids = text.match(/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g) ?? [undefined];
  return ids.map((id) => ({ type: 'notice', id, fate }));
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}
