import type { IncomingMessage, ServerResponse } from 'node:http';
import { respond, StandIn, type Shown, type Writing } from './stand-in';

const [botId, owner, stranger, group] = [7000001, 1001, 1002, -5005];

interface Sending {
  chat_id: string;
  message_id?: number;
  text: string;
  parse_mode?: string;
  entities?: { offset: number; length: number }[];
  link_preview_options?: { is_disabled?: boolean };
  reply_markup?: { inline_keyboard: { text: string; callback_data: string }[][] };
}

/**
 * The Bot API as core.telegram.org/bots/api has it: updates are kept until a higher offset confirms
 * them, a second poll ends the first with 409, and texts, button data and files have limits.
 */
export class TelegramStandIn extends StandIn {
  readonly service = 'telegram';
  tokens = [`${botId}:made-up-token`];

  private updates: { update_id: number }[] = [];
  private poll?: { response: ServerResponse; timer: NodeJS.Timeout };
  private readonly files: Buffer[] = [];
  private lastId = 0;
  private doubled = 0;

  get isDelivered() {
    return this.updates.length === 0;
  }

  write(text: string, how: Writing = {}) {
    const from = { id: how.stranger ? stranger : owner, is_bot: false, first_name: 'Min' };
    const { files = [], replyTo } = how;
    const album = files.length > 1 ? String(++this.lastId) : undefined;
    const contents = files.map(({ name, bytes }, index) => {
      const file = { file_id: String(this.files.push(bytes) - 1), file_size: bytes.length };
      return {
        ...{ caption: index === 0 ? text : undefined, media_group_id: album },
        ...(name.endsWith('.jpg')
          ? { photo: [{ file_id: 'thumbnail' }, file] }
          : { document: { ...file, file_name: name } }),
      };
    });
    for (const content of files.length > 0 ? contents : [{ text }]) {
      const message = {
        ...{ message_id: ++this.lastId, date: Math.floor(Date.now() / 1000), from, ...content },
        chat: how.inGroup ? { id: group, type: 'group' } : { id: from.id, type: 'private' },
        forward_origin: how.isForwarded ? { type: 'hidden_user', date: 1 } : undefined,
        reply_to_message: replyTo && { message_id: Number(replyTo.id) },
      };
      this.add({ message });
    }
  }

  pressData({ id, chat }: Shown, data: string, how: Writing = {}) {
    const message = { message_id: Number(id), chat: { id: Number(chat), type: 'private' } };
    const from = { id: how.stranger ? stranger : owner };
    this.add({ callback_query: { id: String(++this.lastId), from, message, data } });
  }

  loseNextConfirmation() {
    this.doubled = this.lastId + 1;
  }

  revoke() {
    this.tokens = [`${botId}:made-up-token-${++this.lastId}`];
    this.endPoll((response) => refuse(response, 401, 'Unauthorized'));
  }

  protected serve({ url = '' }: IncomingMessage, body: string, response: ServerResponse) {
    const [, isFile, token, method = ''] = /^\/(file\/)?bot([^/]+)\/(.*)/.exec(url) ?? [];
    if (token !== this.tokens[0]) return refuse(response, 401, 'Unauthorized');
    if (isFile) return void response.end(this.files[Number(method.split('/').at(-1))]);
    const given = JSON.parse(body || '{}');
    switch (method) {
      case 'getMe':
        return accept(response, { id: botId, is_bot: true, username: 'shop_bot' });
      case 'getUpdates':
        return this.getUpdates(given, response);
      case 'sendMessage':
      case 'editMessageText':
        return this.show(given, response);
      case 'answerCallbackQuery':
        return accept(response, true);
      case 'getFile':
        return (this.files[Number(given.file_id)]?.length ?? Infinity) > 20 * 1024 * 1024
          ? refuse(response, 400, 'Bad Request: file is too big')
          : accept(response, { file_path: `documents/${given.file_id}` });
      default:
        return refuse(response, 404, 'Not Found');
    }
  }

  private add(content: object) {
    this.updates.push({ update_id: ++this.lastId, ...content });
    this.endPoll((response) => accept(response, this.updates.slice(0, 100)));
  }

  private getUpdates({ offset = 0, timeout = 0 }, response: ServerResponse) {
    this.endPoll((other) => {
      this.faults.push('Two polls at once.');
      refuse(other, 409, 'Conflict: terminated by other getUpdates request');
    });
    if (this.doubled && offset > this.doubled) {
      this.doubled = 0;
      return void response.destroy();
    }
    this.updates = this.updates.filter(({ update_id }) => update_id >= offset);
    if (this.updates.length > 0 || !timeout) return accept(response, this.updates.slice(0, 100));
    const timer = setTimeout(() => this.endPoll((open) => accept(open, [])), timeout * 1000);
    this.poll = { response, timer };
    response.on('close', () => this.poll?.response === response && this.endPoll(() => undefined));
  }

  private endPoll(answer: (response: ServerResponse) => void) {
    const { poll } = this;
    this.poll = undefined;
    clearTimeout(poll?.timer);
    if (poll) answer(poll.response);
  }

  private show(given: Sending, response: ServerResponse) {
    if (this.isLimited()) {
      return refuse(response, 429, 'Too Many Requests: retry after 1', { retry_after: 1 });
    }
    const fault = faultIn(given);
    if (fault) {
      this.faults.push(fault);
      return refuse(response, 400, `Bad Request: ${fault}`);
    }
    const buttons = (given.reply_markup?.inline_keyboard ?? [])
      .flat()
      .map(({ text, callback_data }) => ({ label: text, data: callback_data }));
    const id = String(given.message_id ?? ++this.lastId);
    const message = { id, chat: given.chat_id, text: given.text, buttons };
    const before = this.shown.find((each) => each.id === id);
    if (given.message_id === undefined) this.shown.push(message);
    else if (!before) return refuse(response, 400, 'Bad Request: message to edit not found');
    else if (JSON.stringify(before) === JSON.stringify(message))
      return refuse(response, 400, 'Bad Request: message is not modified');
    else Object.assign(before, message);
    accept(response, { message_id: Number(id) });
  }
}

function faultIn({ text, entities = [], reply_markup: markup, ...given }: Sending) {
  const buttons = markup?.inline_keyboard.flat() ?? [];
  if (!text.trim()) return 'message text is empty';
  if (text.length > 4096) return 'message is too long';
  if (!text.isWellFormed()) return 'strings must be encoded in UTF-8';
  if (entities.some(({ offset, length }) => offset + length > text.length)) return 'bad entity';
  if (buttons.some(({ callback_data }) => Buffer.byteLength(callback_data) > 64))
    return 'BUTTON_DATA_INVALID';
  // Telegram would take these two, and then read markup or open a link.
  if (given.parse_mode ?? !given.link_preview_options?.is_disabled) return 'text is not plain';
  return undefined;
}

function accept(response: ServerResponse, result: unknown) {
  respond(response, 200, { ok: true, result });
}

function refuse(response: ServerResponse, code: number, description: string, parameters?: object) {
  respond(response, code, { ok: false, error_code: code, description, parameters });
}
