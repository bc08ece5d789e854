import { SocketModeClient } from '@slack/socket-mode';
import {
  LogLevel,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebClient,
  type KnownBlock,
  type Logger,
  type WebClientOptions,
} from '@slack/web-api';
import { t } from '@vscode/l10n';
import { gist } from '../../../base/excerpt';
import {
  ChannelError,
  type Channel,
  type ChannelOptions,
  type Incoming,
  type Listening,
  type RemoteFile,
} from '../channel';
import { textOf, type Outgoing } from '../message';
import { callTimeoutMs, fetchBytes, refusal, revoked, unreachable } from './failures';
import { envelopeIn, threadWithNews, messageIn } from './slack-events';

const filesAddress = 'https://files.slack.com';

const ignore = (): void => undefined;
/** The libraries would log what was said, and the socket's address. */
const silent: Logger = {
  ...{ debug: ignore, info: ignore, warn: ignore, error: ignore },
  ...{ setLevel: ignore, setName: ignore, getLevel: () => LogLevel.ERROR },
};

/** Socket Mode to listen, and the Web API for all else. */
export class Slack implements Channel {
  private readonly web: WebClient;
  private readonly clientOptions: WebClientOptions;
  private readonly botToken: string;
  private readonly appToken: string;

  constructor(private readonly options: ChannelOptions) {
    const { tokens, address, signal } = options;
    [this.botToken = '', this.appToken = ''] = tokens;
    this.clientOptions = {
      slackApiUrl: `${address}/api/`,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      fetch: (url, init) =>
        fetch(url, {
          ...init,
          signal: AbortSignal.any([signal, AbortSignal.timeout(callTimeoutMs)]),
        }),
    };
    this.web = new WebClient(this.botToken, { ...this.clientOptions, logger: silent });
  }

  async identify(): Promise<{ id: string; name: string }> {
    const {
      team_id: team = '',
      user_id: id = '',
      user = '',
    } = await this.web.auth.test().catch(fail);
    const app = new WebClient(this.appToken, { ...this.clientOptions, logger: silent });
    await app.apps.connections.open().catch(fail);
    return { id: `${team} ${id}`, name: user };
  }

  async listen(listening: Listening): Promise<void> {
    const { signal } = this.options;
    signal.throwIfAborted();
    // Its own reconnecting would skip the catching up, and gives up while the machine is offline.
    const socket = new SocketModeClient({
      ...{ appToken: this.appToken, clientOptions: this.clientOptions },
      ...{ logger: silent, autoReconnectEnabled: false },
    });
    const end = (): void => void socket.disconnect();
    const ended = new Promise((resolve) => socket.once('disconnected', resolve));
    // Whatever arrives is heard in order, and after all that was missed.
    let heard = socket
      .start()
      .catch(fail)
      .then(() => this.catchUp(listening));
    socket.on('slack_event', ({ body, ack }: { body: unknown; ack: () => Promise<void> }) => {
      heard = heard.then(async () => {
        const incoming = envelopeIn(body);
        if (incoming) await listening.hear(incoming);
        await ack().catch(ignore);
      });
      heard.catch(end);
    });
    signal.addEventListener('abort', end);
    try {
      await heard;
      listening.onOpen();
      await ended;
      await heard;
    } finally {
      signal.removeEventListener('abort', end);
      end();
    }
  }

  async send(chat: string, message: Outgoing): Promise<string> {
    const plain = { mrkdwn: false, unfurl_links: false, unfurl_media: false };
    const sent = await this.web.chat
      .postMessage({ channel: chat, ...lookOf(message), ...plain })
      .catch(fail);
    return sent.ts ?? '';
  }

  async edit(chat: string, id: string, message: Outgoing): Promise<void> {
    await this.web.chat.update({ channel: chat, ts: id, ...lookOf(message) }).catch(fail);
  }

  async download({ source }: RemoteFile): Promise<Buffer> {
    const { address, signal } = this.options;
    // A file that was added from another service lies there, and the token must not follow it.
    if (![filesAddress, address].includes(URL.parse(source)?.origin ?? '')) {
      throw new ChannelError('refused', t('It is not stored in Slack. Upload the file itself.'));
    }
    return fetchBytes('slack', source, signal, { authorization: `Bearer ${this.botToken}` });
  }

  /** Slack gives up on an event after five minutes, so the chat itself is read. */
  private async catchUp(listening: Listening): Promise<void> {
    if (!listening.missed) return;
    const { chat: channel, since } = listening.missed;
    const isMissed = (each?: Incoming): each is Incoming => (each?.at ?? 0) > since;
    const found = await this.read('conversations.history', { channel }, since);
    for (const ts of found.flatMap((message) => threadWithNews(message, since) ?? [])) {
      found.push(...(await this.read('conversations.replies', { channel, ts })));
    }
    const missed = found.map((message) => messageIn(message, channel)).filter(isMissed);
    missed.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
    for (const incoming of missed) await listening.hear(incoming);
  }

  /** Reads up to the page that reaches back to `until`. Its older messages may have new replies. */
  private async read(method: string, query: object, until = -Infinity): Promise<unknown[]> {
    const found: { ts: string }[] = [];
    try {
      for await (const page of this.web.paginate(method, { ...query, limit: 200 })) {
        found.push(...((page as { messages?: typeof found }).messages ?? []));
        if (Number(found.at(-1)?.ts) * 1000 < until) break;
      }
    } catch (error) {
      fail(error);
    }
    return found;
  }
}

/** The text of a rich text block is never read as markup. `text` is what the notification shows. */
function lookOf({ parts, buttons = [] }: Outgoing): {
  text: string;
  blocks: KnownBlock[];
  parse: 'none';
} {
  const paragraphs = parts.map(({ text, style }, index) =>
    style === 'code'
      ? { type: 'rich_text_preformatted' as const, elements: [{ type: 'text' as const, text }] }
      : {
          type: 'rich_text_section' as const,
          elements: [
            {
              type: 'text' as const,
              text: index < parts.length - 1 ? `${text}\n\n` : text,
              style: { bold: style === 'bold' },
            },
          ],
        },
  );
  const actions = buttons.map(({ label, data }, index) => ({
    type: 'button' as const,
    text: { type: 'plain_text' as const, text: label, emoji: false },
    action_id: String(index),
    value: data,
  }));
  return {
    text: gist(textOf(parts), 300)
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;'),
    blocks: [
      { type: 'rich_text', elements: paragraphs },
      ...(actions.length > 0 ? [{ type: 'actions' as const, elements: actions }] : []),
    ],
    parse: 'none',
  };
}

const errorCodes = {
  revoked: /^(invalid_auth|not_authed|account_inactive|token_(revoked|expired))$/,
  passing:
    /^(ratelimited|rate_limited|internal_error|fatal_error|service_unavailable|request_timeout)$/,
  ofOneMessage: /^(invalid_blocks|msg_|message_not_found|cant_update_message|edit_window_closed)/,
};

function fail(error: unknown): never {
  if (error instanceof WebAPIRateLimitedError) throw unreachable('slack', error.retryAfter);
  const code = error instanceof WebAPIPlatformError ? error.data.error : '';
  // The library gives a page that is no JSON, such as a hotel's sign-in, as the code.
  if (!/^\w+$/.test(code) || errorCodes.passing.test(code)) throw unreachable('slack');
  if (errorCodes.revoked.test(code)) throw revoked('slack');
  throw refusal('slack', errorCodes.ofOneMessage.test(code) ? 'refused' : 'lasting', code);
}
