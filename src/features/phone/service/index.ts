import { t } from '@vscode/l10n';
import { InputError, Refusal } from '../../../base/errors';
import { withLock } from '../../../base/lock';
import { shortHash } from '../../../base/paths';
import { isRehearsal } from '../../../base/state';
import type { Office } from '../../../core/office/office';
import { offerService } from '../../job';
import { botStore, foldersOn, newPairing, phoneStore, type Bot } from '../bot';
import { ChannelError, serviceNames, type Service } from '../channel';
import { openChannel } from '../channels/open';
import {
  connectPhone,
  disconnectPhone,
  phoneStatus,
  phoneTopic,
  renewCode,
  setDigest,
  storedStatus,
  tokenPatterns,
  type Connected,
  type PhoneStatus,
} from '../operations';
import { trafficStore } from '../traffic';
import { Line } from './line';

export async function joinPhone(office: Office): Promise<void> {
  const { operations, lifetime, folder } = office;
  const phone = new Phone(office);
  const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> =>
    withLock(`phone:${office.state}`, work);

  operations.handle(connectPhone, async ({ service, tokens }, { signal }) => {
    const { id, name } = await identify(service, tokens, signal);
    const key = `${service}-${shortHash(id)}`;
    return inTurn(() => phone.connect(key, { service, name, tokens }));
  });
  operations.handle(renewCode, () => inTurn(() => phone.connect(keyOf(folder))));
  operations.handle(disconnectPhone, () => inTurn(() => phone.disconnect()));
  operations.handle(phoneStatus, () => phone.status);
  operations.handle(setDigest, ({ at }) => {
    const settings = phoneStore(folder);
    settings.write({ ...settings.read(), bot: keyOf(folder), digestAt: at });
    phone.publish();
  });
  lifetime.listenWhile(() => phone.isConnected);
  lifetime.onClose(() => phone.hangUp());
  await phone.resume();
}

function keyOf(folder: string): string {
  const { bot } = phoneStore(folder).read();
  if (bot === undefined) throw new Refusal(t('No phone is connected.'));
  return bot;
}

async function identify(
  service: Service,
  tokens: readonly string[],
  signal: AbortSignal,
): Promise<{ id: string; name: string }> {
  if (isRehearsal()) throw new Refusal(t('A rehearsal sends nothing, so it has no phone.'));
  const patterns = tokenPatterns[service];
  if (
    tokens.length !== patterns.length ||
    patterns.some((each, at) => !each.test(tokens[at] ?? ''))
  ) {
    throw new InputError(t('That is not how a token of {0} looks.', serviceNames[service]));
  }
  try {
    return await (await openChannel(service, tokens, signal)).identify();
  } catch (error) {
    throw error instanceof ChannelError ? new Refusal(error.message) : error;
  }
}

/** Which bot a folder is on, and the line to it. */
class Phone {
  private line?: Line;
  private wasPaired = false;

  constructor(private readonly office: Office) {}

  get isConnected(): boolean {
    return this.line !== undefined;
  }

  get status(): PhoneStatus | null {
    const stored = storedStatus(this.office.folder, true);
    const { message: trouble, kind = 'passing' } = this.line?.trouble ?? {};
    return stored && { ...stored, trouble, mustBeMended: kind !== 'passing' };
  }

  readonly publish = (): void => {
    const { topics, needs } = this.office;
    const { status } = this;
    const title = t('Messages do not get through to or from your phone.');
    const action = status?.mustBeMended && status.trouble;
    needs.notices('phone').show(action ? [{ key: action, desk: '', title, action }] : []);
    topics.publish(phoneTopic, status);
    const [wasPaired, isPaired] = [this.wasPaired, status?.state === 'connected'];
    this.wasPaired = isPaired;
    if (isPaired && !wasPaired) offerService(this.office);
  };

  async resume(): Promise<void> {
    const { folder } = this.office;
    const { bot: key } = phoneStore(folder).read();
    if (key === undefined) return;
    const store = botStore(folder, key);
    this.line = new Line(this.office, key, this.publish);
    // The folder may have been moved, and its records with it.
    if (store.read().folders.includes(folder)) return;
    await store.update((bot) => ({ ...bot, folders: [...foldersOn(bot, key), folder] }));
  }

  /** A bot that is paired stays so, with new tokens or for one more folder. */
  async connect(key: string, given?: Pick<Bot, 'service' | 'name' | 'tokens'>): Promise<Connected> {
    const { folder, info } = this.office;
    const settings = phoneStore(folder);
    if (settings.read().bot !== key) await this.disconnect();
    const { service, name, pairing } = await botStore(folder, key).update((bot) => ({
      ...bot,
      ...given,
      pairing: bot.person ? undefined : newPairing(),
    }));
    settings.write({ ...settings.read(), bot: key, paidBy: info.credential });
    await this.hangUp();
    await this.resume();
    this.publish();
    return { service, bot: name, code: pairing?.code };
  }

  async disconnect(): Promise<void> {
    const { folder } = this.office;
    const { bot: key } = phoneStore(folder).read();
    if (key === undefined) return;
    await this.hangUp();
    phoneStore(folder).clear();
    trafficStore(folder).clear();
    const store = botStore(folder, key);
    await withLock(store.file, () => {
      const bot = store.read();
      const folders = foldersOn(bot, key);
      const inbox = bot.inbox.filter((letter) => letter.folder !== folder);
      if (folders.length > 0) store.write({ ...bot, folders, inbox });
      else store.clear();
    });
    this.publish();
  }

  async hangUp(): Promise<void> {
    await this.line?.close();
    this.line = undefined;
  }
}
