import { setTimeout as delay } from 'node:timers/promises';
import { stateFolder } from '../../../base/state';
import { runningOffice } from '../../../core/office/client/address';
import { foldersOn, isFromPerson, isPairedBy, type Bot, type BotStore } from '../bot';
import type { Incoming } from '../channel';
import { trafficStore } from '../traffic';
import { commandIn } from '../typed';
import { isPressOn } from './cards';

/** Far more than a service delivers again. */
const keptIds = 500;
/** Slack wants its acknowledgement within three seconds. */
const recordingMs = 2000;

/** The office that listens for all the folders on a bot. */
export interface Receiver {
  folder: string;
  key: string;
  store: BotStore;
}

/** Stores what counts, once, for the folder that it is meant for. Others change nothing. */
export async function receive(receiver: Receiver, incoming: Incoming): Promise<boolean> {
  const counts = (bot: Bot): boolean => isFromPerson(bot, incoming) || isPairedBy(bot, incoming);
  if (!counts(receiver.store.read())) return false;
  if (incoming.replyTo !== undefined) await untilRecorded(receiver, incoming.replyTo);
  await receiver.store.update((bot) => {
    const { id, sender, chat, at = 0 } = incoming;
    if (!counts(bot) || bot.heard.includes(id)) return bot;
    const heard = [...bot.heard, id].slice(-keptIds);
    const noted = { ...bot, heard, heardUntil: Math.max(bot.heardUntil, at) };
    if (!bot.person) return { ...noted, person: { id: sender, chat }, pairing: undefined };
    const letters = addresseesOf(incoming, foldersOn(bot, receiver.key), receiver.folder).map(
      (folder) => ({ ...incoming, folder, receivedAt: Date.now() }),
    );
    return { ...noted, inbox: [...bot.inbox, ...letters] };
  });
  return true;
}

/** A reply can overtake the service's answer that gives the id of the message it is to. */
async function untilRecorded({ store, key }: Receiver, message: string): Promise<void> {
  const folders = foldersOn(store.read(), key);
  const deadline = performance.now() + recordingMs;
  while (!senderOf(message, folders) && performance.now() < deadline) await delay(50);
}

function senderOf(message: string | undefined, folders: string[]): string | undefined {
  return folders.find((folder) =>
    trafficStore(folder)
      .read()
      .sent.some(({ id }) => id === message),
  );
}

/** `undefined` stands for a folder that the user has yet to name. */
function addresseesOf(incoming: Incoming, folders: string[], own: string): (string | undefined)[] {
  if (folders.length < 2) return [own];
  const { press, replyTo } = incoming;
  const command = commandIn(incoming);
  if (command === 'status' || command === 'stop') {
    return folders.filter((folder) => runningOffice(stateFolder(folder)));
  }
  if (press === undefined) {
    return [command === 'help' ? own : senderOf(replyTo, folders)];
  }
  return [folders.find((folder) => isPressOn(trafficStore(folder).read().cards, press)) ?? own];
}
