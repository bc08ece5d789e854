import * as z from 'zod';
import type { Outgoing } from './message';

export const services = ['telegram', 'slack'] as const;
export type Service = (typeof services)[number];
export const serviceNames: Record<Service, string> = { telegram: 'Telegram', slack: 'Slack' };

const remoteFileSchema = z.object({
  name: z.string(),
  source: z.string(),
  bytes: z.number().optional(),
});
export type RemoteFile = z.output<typeof remoteFileSchema>;

export const incomingSchema = z.object({
  /** The same each time that the service delivers it. */
  id: z.string(),
  sender: z.string(),
  chat: z.string(),
  /** When a message was written, by the service's clock. */
  at: z.number().optional(),
  text: z.string(),
  files: z.array(remoteFileSchema),
  /** The message that it is a reply to. */
  replyTo: z.string().optional(),
  /** Shared by files that were sent together, and arrive one by one. */
  album: z.string().optional(),
  /** The data of the button that was pressed. */
  press: z.string().optional(),
});

/** What someone wrote or pressed in a private chat with the bot. Nothing that was forwarded is one. */
export type Incoming = z.output<typeof incomingSchema>;

export interface Listening {
  /** Where to look for what was written while nobody listened. */
  missed?: { chat: string; since: number };
  onOpen(): void;
  /** Stores it, and tells whether it counts. The service is told that it arrived only afterwards. */
  hear(incoming: Incoming): Promise<boolean>;
}

/** A bot on one service. Each call is tried once, fails with a `ChannelError`, and ends with its signal. */
export interface Channel {
  /** Checks the tokens. The id outlasts a change of them. */
  identify(): Promise<{ id: string; name: string }>;
  /** Returns when the service ends the connection. */
  listen(listening: Listening): Promise<void>;
  /** Gives the message's id. */
  send(chat: string, message: Outgoing): Promise<string>;
  edit(chat: string, id: string, message: Outgoing): Promise<void>;
  download(file: RemoteFile): Promise<Buffer>;
}

export interface ChannelOptions {
  tokens: readonly string[];
  address: string;
  signal: AbortSignal;
}

/** Its message is fit to show and to log: it holds no token. */
export class ChannelError extends Error {
  constructor(
    /** passing: it is waited out. lasting: the user must mend it. refused: this one call can never work. */
    readonly kind: 'passing' | 'lasting' | 'refused',
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export function isRefused(error: unknown): boolean {
  return error instanceof ChannelError && error.kind === 'refused';
}
