import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { plainWidth } from '../../base/unicode';
import { incomingSchema, services, type Incoming } from './channel';

export const pairingMinutes = 10;

const settingsSchema = z.object({
  /** The key of the bot that this folder is connected to. */
  bot: z.string().optional(),
  /** What paid for the office in which it was connected. */
  paidBy: z.string().optional(),
  /** When the daily digest is sent, such as `18:00`. */
  digestAt: z.string().optional(),
});

const letterSchema = incomingSchema.extend({
  /** The folder that is to act on it. There is none until the user has said which. */
  folder: z.string().optional(),
  /** The user has been asked which folder. */
  isAsked: z.boolean().optional(),
  receivedAt: z.number(),
});

/** Something from the paired person that has not been acted on yet. */
export type Letter = z.output<typeof letterSchema>;

const botSchema = z.object({
  service: z.enum(services).default('telegram'),
  name: z.string().default(''),
  tokens: z.array(z.string()).default([]),
  folders: z.array(z.string()).default([]),
  pairing: z.object({ code: z.string(), until: z.number() }).optional(),
  person: z.object({ id: z.string(), chat: z.string() }).optional(),
  /** The time of the person's latest message, and the ids of what has come lately. */
  heardUntil: z.number().default(0),
  heard: z.array(z.string()).default([]),
  inbox: z.array(letterSchema).default([]),
});

/** What the folders on one bot share. One of their offices listens for all. */
export type Bot = z.output<typeof botSchema>;
export type BotStore = Store<typeof botSchema>;

export function phoneStore(folder: string): Store<typeof settingsSchema> {
  return new Store(path.join(stateFolder(folder), 'phone.json'), settingsSchema);
}

/** It lies among the folders' states, since the sandbox of a running desk hides only what was there. */
export function botStore(folder: string, key: string): BotStore {
  return new Store(path.join(stateFolder(folder), '..', 'phones', `${key}.json`), botSchema);
}

/** Leaves out those that have been moved or removed. */
export function foldersOn({ folders }: Bot, key: string): string[] {
  return folders.filter((folder) => existsSync(folder) && phoneStore(folder).read().bot === key);
}

/** Ten digits are too many to guess in the time, and need no change of keyboard. */
export function newPairing(): NonNullable<Bot['pairing']> {
  return { code: String(randomInt(1e9, 1e10)), until: Date.now() + pairingMinutes * 60_000 };
}

export function isPairedBy({ pairing }: Bot, { text }: Incoming): boolean {
  const digits = plainWidth(text).replace(/\D/g, '');
  return pairing !== undefined && Date.now() < pairing.until && digits === pairing.code;
}

export function isFromPerson({ person }: Bot, { sender, chat }: Incoming): boolean {
  return person?.id === sender && person.chat === chat;
}
