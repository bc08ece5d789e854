import { t } from '@vscode/l10n';
import { InputError, messageOf } from '../../../base/errors';
import { groupBy } from '../../../base/groups';
import { shortHash } from '../../../base/paths';
import { stateFolder } from '../../../base/state';
import { startTeam, stopAllDesks } from '../../../core/desk/operations';
import { send } from '../../../core/exchange/operations';
import { exchangesSince } from '../../../core/exchange/records';
import { runningOffice } from '../../../core/office/client/address';
import type { Office } from '../../../core/office/office';
import { user } from '../../../core/operation';
import { chiefOf } from '../../../core/team/names';
import { attachBytes, maxBytes, tooLarge, withAttachments } from '../../attachments';
import { foldersOn, type Letter } from '../bot';
import { ChannelError, isRefused, type Channel, type RemoteFile } from '../channel';
import { addressIn, commandIn, type Command } from '../typed';
import { helpText, notStartedText } from '../wording';
import type { Cards } from './cards';
import type { Receiver } from './listener';
import { statusNow } from './news';
import { teamName, type Outbox } from './outbox';

/** How long the rest of an album is waited for. */
const albumMs = 1500;
const teamChoice = 'team';
const asUser = { caller: user };

type Group = [first: Letter, ...rest: Letter[]];

/** Acts on what the paired person sent. A letter stays stored until that is done. */
export class Inbox {
  constructor(
    private readonly office: Office,
    private readonly receiver: Receiver,
    private readonly outbox: Outbox,
    private readonly cards: Cards,
  ) {}

  /** Takes letters in order, but a press or a command never waits for a file that is slow to come. */
  async actAtOnce(): Promise<void> {
    let isBehindFile = false;
    for (const letter of this.own()) {
      const { press, files } = letter;
      const command = commandIn(letter);
      isBehindFile ||= files.length > 0;
      if (press?.startsWith(teamChoice)) await this.finish([letter], () => this.chooseTeam(press));
      else if (press !== undefined) await this.finish([letter], () => this.cards.press(press));
      else if (command)
        await this.finish([letter], async () => this.outbox.add(await this.obey(command, letter)));
      else if (!isBehindFile) await this.finish([letter], () => this.passOn([letter], []));
    }
  }

  /** Passes on the first message, if it has files. */
  async fetchFiles(channel: Channel): Promise<void> {
    const [group] = groupsOf(this.own());
    if (!group?.[0].files.length || !isWhole(group)) return;
    await this.finish(group, async () => {
      const files: string[] = [];
      for (const file of group.flatMap((letter) => letter.files)) {
        files.push(await this.keep(file, channel));
      }
      if (this.own().some((letter) => isAmong(group, letter))) await this.passOn(group, files);
    });
  }

  /** With several folders on the bot, a message that is no reply could be for any. */
  async askWhichTeam(): Promise<void> {
    const { store, key } = this.receiver;
    const bot = store.read();
    const unasked = bot.inbox.filter(({ folder, isAsked }) => folder === undefined && !isAsked);
    for (const group of groupsOf(unasked).filter(isWhole)) {
      const buttons = foldersOn(bot, key).map((folder) => ({
        label: teamName(folder),
        data: `${teamChoice} ${groupName(group[0])} ${shortHash(folder)}`,
      }));
      this.outbox.add(t('Which team is this for?'), { buttons });
      this.outbox.save();
      await this.change((letter) =>
        isAmong(group, letter) ? { ...letter, isAsked: true } : letter,
      );
    }
  }

  private own(): Letter[] {
    return this.receiver.store.read().inbox.filter(({ folder }) => folder === this.office.folder);
  }

  /** The user is told what could not be done. Only trouble with the service has it tried again. */
  private async finish(group: Group, act: () => unknown): Promise<void> {
    const isClosing = (): boolean => this.office.lifetime.isClosing;
    if (isClosing()) return;
    try {
      await act();
    } catch (error) {
      if (error instanceof ChannelError || isClosing()) throw error;
      this.outbox.add(messageOf(error));
    }
    try {
      this.outbox.save();
    } finally {
      await this.change((letter) => (isAmong(group, letter) ? [] : letter));
    }
  }

  private async change(changed: (letter: Letter) => Letter | []): Promise<void> {
    await this.receiver.store.update((bot) => ({ ...bot, inbox: bot.inbox.flatMap(changed) }));
  }

  private async chooseTeam(data: string): Promise<void> {
    const [, name, hash] = data.split(' ');
    const bot = this.receiver.store.read();
    const folder = foldersOn(bot, this.receiver.key).find((each) => shortHash(each) === hash);
    const isMeant = (letter: Letter): boolean => !letter.folder && groupName(letter) === name;
    if (folder === undefined || !bot.inbox.some(isMeant)) {
      throw new InputError(t('That has been answered, or has changed. Nothing was done.'));
    }
    await this.change((letter) => (isMeant(letter) ? { ...letter, folder } : letter));
    if (runningOffice(stateFolder(folder))) return;
    this.outbox.add(
      t('The office of {0} is closed. It gets this when it opens.', teamName(folder)),
    );
  }

  /** Gives the answer. */
  private async obey(command: Command, letter: Letter): Promise<string> {
    const { operations, lifetime } = this.office;
    switch (command) {
      case 'help':
        return helpText();
      case 'status':
        return statusNow(this.office);
      case 'stop':
        await this.dropBefore(letter);
        await operations.call(stopAllDesks, {}, asUser);
        return lifetime.runningOn === undefined
          ? t('Everything is stopped. Send "go" to start the team again.')
          : t('Only this computer is stopped. The team is running on {0}.', lifetime.runningOn);
      case 'go':
        await operations.call(startTeam, {}, asUser);
        return t('The team is started.');
    }
  }

  /** A message that a stop has overtaken would set its desk to work again. */
  private async dropBefore({ id }: Letter): Promise<void> {
    const own = this.own();
    const overtaken = own.slice(
      0,
      Math.max(
        0,
        own.findIndex((letter) => letter.id === id),
      ),
    );
    if (overtaken.length === 0) return;
    await this.change((letter) => (isAmong(overtaken, letter) ? [] : letter));
    this.outbox.add(t('What was still waiting for its files was not passed on.'));
  }

  private async passOn(group: Group, files: readonly string[]): Promise<void> {
    const [{ replyTo }] = group;
    const typed = group.flatMap(({ text }) => text || []).join('\n');
    if (!typed.trim() && files.length === 0) {
      throw new InputError(t('Desks can take text, photos and files, and this is none of them.'));
    }
    if (this.cards.isWaiting(replyTo)) {
      this.cards.reply(replyTo, withAttachments(typed, files));
      return;
    }
    const { team } = this.office;
    const { desk, text } = addressIn(typed, team);
    const repliedTo = this.outbox.traffic.sent.find(({ id }) => id === replyTo);
    const to = [desk, repliedTo?.desk, chiefOf(team)?.name].find(Boolean);
    if (to === undefined) {
      throw new InputError(t('The team has no chief. Begin with the name of a desk and a colon.'));
    }
    // A task or a closed card is in no conversation, so a bare "done" would mean nothing there.
    const quote = repliedTo ? `\n\n> ${repliedTo.start}` : '';
    await this.hand(group[0], to, withAttachments(text + quote, files));
  }

  private async keep(file: RemoteFile, channel: Channel): Promise<string> {
    try {
      if ((file.bytes ?? 0) > maxBytes) throw new InputError(tooLarge(file.name));
      return attachBytes(this.office.folder, file.name, await channel.download(file));
    } catch (error) {
      if (error instanceof ChannelError && !isRefused(error)) throw error;
      throw new InputError(t('Nothing was sent, because of {0}. {1}', file.name, messageOf(error)));
    }
  }

  private async hand({ id, receivedAt }: Letter, to: string, text: string): Promise<void> {
    const { operations, state, lifetime } = this.office;
    const { traffic } = this.outbox;
    const wasHanded =
      traffic.handing === id &&
      exchangesSince(state, receivedAt).some(
        ({ from, question, at }) => from === 'user' && question === text && at.queued >= receivedAt,
      );
    if (wasHanded) return;
    traffic.handing = id;
    this.outbox.save();
    await operations.call(send, { to, text }, asUser);
    traffic.talking[to] = Date.now();
    const isRunning = lifetime.isStarted || lifetime.runningOn !== undefined;
    const told = [t('Sent to {0}.', to), ...(isRunning ? [] : [notStartedText()])];
    this.outbox.add(told.join(' '), { desk: to });
  }
}

function groupName({ id, album }: Letter): string {
  return shortHash(album ?? id);
}

/** An album is one message. */
function groupsOf(letters: readonly Letter[]): Group[] {
  return [...groupBy(letters, groupName).values()] as Group[];
}

function isWhole(group: Group): boolean {
  return group.every(({ album, receivedAt }) => !album || Date.now() - receivedAt > albumMs);
}

function isAmong(group: readonly Letter[], { id, folder }: Letter): boolean {
  return group.some((letter) => letter.id === id && letter.folder === folder);
}
