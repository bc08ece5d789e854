import { t } from '@vscode/l10n';
import { Api, GrammyError } from 'grammy';
import type { InlineKeyboardMarkup, Message, MessageEntity, Update } from 'grammy/types';
import {
  ChannelError,
  type Channel,
  type ChannelOptions,
  type Incoming,
  type Listening,
  type RemoteFile,
} from '../channel';
import { betweenParts, textOf, type Outgoing } from '../message';
import { callTimeoutMs, fetchBytes, refusal, revoked, unreachable } from './failures';

const pollSeconds = 30;

/** grammY types its signals as those of a polyfill, and takes Node's. */
type Signal = Parameters<Api['getMe']>[0];

/** The Bot API, by long polling. */
export class Telegram implements Channel {
  private readonly api: Api;
  private readonly signal: Signal;

  constructor(private readonly options: ChannelOptions) {
    const { tokens, address, signal } = options;
    this.api = new Api(tokens[0] ?? '', { apiRoot: address, timeoutSeconds: callTimeoutMs / 1000 });
    this.signal = signal as Signal;
  }

  async identify(): Promise<{ id: string; name: string }> {
    const { id, username } = await this.api.getMe(this.signal).catch(fail);
    return { id: String(id), name: username };
  }

  /** Telegram keeps an update for a day, until a poll with a higher offset confirms it. */
  async listen(listening: Listening): Promise<void> {
    let offset: number | undefined;
    for (let timeout = 0; ; timeout = pollSeconds) {
      const updates = await this.api
        .getUpdates(
          { offset, timeout, allowed_updates: ['message', 'callback_query'] },
          this.signal,
        )
        .catch(fail);
      // A poll that does not wait also succeeds while another program has the bot.
      if (timeout > 0) listening.onOpen();
      for (const update of updates) await this.pass(update, listening);
      // After a quiet week the ids begin anew at random, so an old offset could confirm them unread.
      const last = updates.at(-1);
      offset = last && last.update_id + 1;
    }
  }

  async send(chat: string, message: Outgoing): Promise<string> {
    const sent = await this.api
      .sendMessage(chat, textOf(message.parts), lookOf(message), this.signal)
      .catch(fail);
    return String(sent.message_id);
  }

  async edit(chat: string, id: string, message: Outgoing): Promise<void> {
    await this.api
      .editMessageText(chat, Number(id), textOf(message.parts), lookOf(message), this.signal)
      .catch((error: unknown) => {
        const isSame = error instanceof GrammyError && error.description.includes('not modified');
        if (!isSame) fail(error);
      });
  }

  async download({ source }: RemoteFile): Promise<Buffer> {
    const { address, signal } = this.options;
    const { file_path: file = '' } = await this.api.getFile(source, this.signal).catch(fail);
    return fetchBytes('telegram', `${address}/file/bot${this.api.token}/${file}`, signal);
  }

  private async pass(update: Update, listening: Listening): Promise<void> {
    const incoming = incomingOf(update);
    const counts = incoming && (await listening.hear(incoming));
    if (!counts || !update.callback_query) return;
    // This only stops the button's spinner, and is refused for a press that has waited.
    const { id } = update.callback_query;
    await this.api.answerCallbackQuery(id, {}, this.signal).catch(() => undefined);
  }
}

function incomingOf({ message, callback_query: query }: Update): Incoming | undefined {
  if (query?.message?.chat.type === 'private') {
    const [sender, chat] = [String(query.from.id), String(query.message.chat.id)];
    return { id: `press ${query.id}`, sender, chat, text: '', files: [], press: query.data ?? '' };
  }
  if (message?.chat.type !== 'private' || message.forward_origin || message.via_bot) return;
  return {
    id: String(message.message_id),
    sender: String(message.from.id),
    chat: String(message.chat.id),
    at: message.date * 1000,
    text: message.text ?? message.caption ?? '',
    files: filesOf(message),
    replyTo: message.reply_to_message?.message_id.toString(),
    album: message.media_group_id,
  };
}

function filesOf({ photo, document, video, audio }: Message): RemoteFile[] {
  // A photo comes in several sizes, the largest last.
  const largest = photo?.at(-1);
  if (largest) return [{ name: 'photo.jpg', source: largest.file_id }];
  const file = document ?? video ?? audio;
  return file
    ? [{ name: file.file_name ?? 'file', source: file.file_id, bytes: file.file_size }]
    : [];
}

interface Look {
  entities: MessageEntity[];
  reply_markup: InlineKeyboardMarkup;
  link_preview_options: { is_disabled: true };
}

/** With entities there is no markup to escape. A preview would have Telegram open a desk's links. */
function lookOf({ parts, buttons = [] }: Outgoing): Look {
  let end = 0;
  const entities = parts.flatMap(({ text: { length }, style }): MessageEntity[] => {
    const offset = end;
    end += length + betweenParts.length;
    return style ? [{ type: style === 'code' ? 'pre' : 'bold', offset, length }] : [];
  });
  const rows = buttons.map(({ label, data }) => [{ text: label, callback_data: data }]);
  return {
    entities,
    reply_markup: { inline_keyboard: rows },
    link_preview_options: { is_disabled: true },
  };
}

function fail(error: unknown): never {
  if (!(error instanceof GrammyError)) throw unreachable('telegram');
  switch (error.error_code) {
    case 400:
      throw refusal('telegram', 'refused', error.description);
    case 401:
    case 404:
      throw revoked('telegram');
    case 403:
      throw refusal('telegram', 'lasting', error.description);
    case 409:
      throw new ChannelError(
        'lasting',
        t('Another computer or program reads the messages of this bot. Give each its own bot.'),
      );
    default:
      throw unreachable('telegram', error.parameters.retry_after);
  }
}
