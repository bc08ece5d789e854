import * as z from 'zod';
import type { Incoming } from '../channel';

/** What a person wrote. Edits, joins and the like have other subtypes. */
const messageSchema = z.object({
  ts: z.string(),
  user: z.string(),
  bot_id: z.never().optional(),
  subtype: z.enum(['file_share', 'thread_broadcast']).optional(),
  text: z.string().default(''),
  thread_ts: z.string().optional(),
  files: z
    .array(
      z.object({
        name: z.string().nullish(),
        size: z.number().optional(),
        url_private_download: z.string().optional(),
      }),
    )
    .default([]),
  attachments: z.array(z.object({ is_share: z.boolean().optional() })).default([]),
});

const eventSchema = z.object({
  event: z.looseObject({
    type: z.literal('message'),
    channel_type: z.literal('im'),
    channel: z.string(),
  }),
});

const pressSchema = z.object({
  type: z.literal('block_actions'),
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  actions: z.tuple([z.object({ value: z.string(), action_ts: z.string() })]),
});

const threadSchema = z.object({ ts: z.string(), latest_reply: z.string() });

export function envelopeIn(body: unknown): Incoming | undefined {
  const event = eventSchema.safeParse(body).data?.event;
  if (event) return messageIn(event, event.channel);
  const pressed = pressSchema.safeParse(body).data;
  if (!pressed) return undefined;
  const [{ value: press, action_ts: at }] = pressed.actions;
  const [sender, chat] = [pressed.user.id, pressed.channel.id];
  return { id: `press ${at}`, sender, chat, text: '', files: [], press };
}

export function messageIn(raw: unknown, chat: string): Incoming | undefined {
  const message = messageSchema.safeParse(raw).data;
  if (!message || message.attachments.some(({ is_share }) => is_share)) return undefined;
  const { ts, user, text, thread_ts: thread, files } = message;
  return {
    ...{ id: ts, sender: user, chat, at: Number(ts) * 1000 },
    text: asTyped(text),
    files: files.map((file) => ({
      name: file.name ?? 'file',
      bytes: file.size,
      source: file.url_private_download ?? '',
    })),
    replyTo: thread === ts ? undefined : thread,
  };
}

/** The id of this message, if it has been replied to after `since`. */
export function threadWithNews(raw: unknown, since: number): string | undefined {
  const thread = threadSchema.safeParse(raw).data;
  return thread && Number(thread.latest_reply) * 1000 > since ? thread.ts : undefined;
}

/** Slack escapes three signs, and sets what it takes for a link as `<address|words>`. */
function asTyped(text: string): string {
  return text
    .replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, (_, address: string, words: string = address) =>
      address.endsWith(words) ? words : `${words} (${address})`,
    )
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
}
