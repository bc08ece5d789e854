import type { IncomingMessage, ServerResponse } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import { respond, StandIn, type Shown, type Writing } from './stand-in';

const [owner, stranger, bot] = ['U0OWNER', 'U0OTHER', 'U0BOT'];
const chatOf = (user: string) => `D${user}`;

interface Posted {
  ts: string;
  channel: string;
  user: string;
  text: string;
  thread_ts?: string;
  latest_reply?: string;
  bot_id?: string;
}

interface Block {
  type: string;
  elements: {
    elements?: { type: string; text: string }[];
    text?: { text: string };
    value?: string;
    action_id?: string;
  }[];
}

/**
 * Socket Mode and the Web API as docs.slack.dev has them: an envelope goes to any one connection, and
 * an event comes again until it is acknowledged. What happens while none is open is only in the history.
 */
export class SlackStandIn extends StandIn {
  readonly service = 'slack';
  tokens = ['xoxb-made-up', 'xapp-made-up'];

  private readonly sockets = new WebSocketServer({ noServer: true });
  private readonly history: Posted[] = [];
  private readonly files: Buffer[] = [];
  private readonly unacknowledged = new Set<string>();
  private readonly tickets = new Set<string>();
  /** An event that waits for a first connection, as Slack's retries do for some minutes. */
  private early: (() => void)[] | undefined = [];
  private count = 0;
  private losesAck = false;

  constructor() {
    super();
    this.server.on('upgrade', (request, socket, head) => {
      if (this.isDown || !this.tickets.delete(request.url ?? '')) socket.destroy();
      else this.sockets.handleUpgrade(request, socket, head, (client) => this.greet(client));
    });
  }

  get isDelivered() {
    return this.unacknowledged.size === 0;
  }

  write(text: string, how: Writing = {}) {
    const user = how.stranger ? stranger : owner;
    const files = how.files?.map(({ name, bytes }) => ({
      ...{ name, size: bytes.length },
      url_private_download: `${this.address}/files/${this.files.push(bytes) - 1}`,
    }));
    const message = {
      ...{ type: 'message', ts: this.stamp(), user, thread_ts: how.replyTo?.id },
      channel: how.inGroup ? 'C0GROUP' : chatOf(user),
      text: text
        .replaceAll('&', '&amp;')
        .replaceAll('<', '&lt;')
        .replaceAll('>', '&gt;')
        .replace(/https?:\S+/g, '<$&>'),
      ...(files && { files, subtype: 'file_share' }),
      ...(how.isForwarded && { attachments: [{ is_share: true, text: 'Hello' }] }),
    };
    const parent = this.history.find(({ ts }) => ts === message.thread_ts);
    if (parent) Object.assign(parent, { thread_ts: parent.ts, latest_reply: message.ts });
    this.history.push(message);
    const event = { ...message, channel_type: how.inGroup ? 'mpim' : 'im' };
    this.deliver('events_api', { type: 'event_callback', event });
  }

  pressData({ chat }: Shown, value: string, how: Writing = {}) {
    this.deliver('interactive', {
      type: 'block_actions',
      user: { id: how.stranger ? stranger : owner },
      channel: { id: chat },
      actions: [{ type: 'button', value, action_ts: this.stamp() }],
    });
  }

  loseNextConfirmation() {
    this.losesAck = true;
  }

  revoke() {
    this.tokens = this.tokens.map((token) => `${token}-new`);
    for (const client of this.sockets.clients)
      client.send(JSON.stringify({ type: 'disconnect', reason: 'link_disabled' }));
  }

  protected override dropConnections() {
    super.dropConnections();
    for (const client of this.sockets.clients) client.terminate();
  }

  protected serve({ url = '', headers }: IncomingMessage, body: string, response: ServerResponse) {
    const [, area, method = ''] = url.split('/');
    const given = Object.fromEntries(new URLSearchParams(body));
    const token = this.tokens[method === 'apps.connections.open' ? 1 : 0]!;
    const answer = (result: object) =>
      respond(response, 200, { ok: !('error' in result), ...result });
    if (headers.authorization !== `Bearer ${token}`) return answer({ error: 'invalid_auth' });
    if (area === 'files') return void response.end(this.files[Number(method)]);
    if (method.startsWith('chat.') && this.isLimited()) {
      return respond(response, 429, { ok: false, error: 'ratelimited' }, { 'retry-after': '1' });
    }
    answer(this.call(method, given));
  }

  private call(method: string, given: Record<string, string | undefined>): object {
    const inChat = this.history.filter(({ channel }) => channel === given.channel);
    switch (method) {
      case 'auth.test':
        return { team_id: 'T0SHOP', user_id: bot, user: 'shop_bot' };
      case 'apps.connections.open': {
        const ticket = `/link/?ticket=${this.stamp()}`;
        this.tickets.add(ticket);
        return { url: this.address.replace('http', 'ws') + ticket };
      }
      case 'conversations.history':
        return pageOf(inChat.filter(({ ts, thread_ts = ts }) => ts === thread_ts).reverse(), given);
      case 'conversations.replies':
        return pageOf(
          inChat.filter(({ thread_ts }) => thread_ts === given.ts),
          given,
        );
      case 'chat.postMessage':
      case 'chat.update':
        return this.show(given);
      default:
        return { error: 'unknown_method' };
    }
  }

  private show({ channel = '', ts, text = '', ...given }: Record<string, string | undefined>) {
    const blocks: Block[] = JSON.parse(given.blocks ?? '[]');
    const inBlocks = (type: string) =>
      blocks.flatMap((block) => (block.type === type ? block.elements : []));
    const spans = inBlocks('rich_text').flatMap(({ elements = [] }) => elements);
    const buttons = inBlocks('actions').map((each) => ({
      label: each.text!.text,
      data: each.value!,
    }));
    const whole = spans.map((span) => span.text).join('\n');
    const fault = [
      (whole.length > 4000 || text.length > 4000) && 'msg_too_long',
      (buttons.length > 25 || buttons.some(({ label }) => label.length > 75)) && 'invalid_blocks',
      (spans.length === 0 || spans.some((span) => !span.text)) && 'invalid_blocks',
      // Slack would take these, and then mention someone or open a link.
      (text.includes('<') || (!ts && given.unfurl_links !== 'false')) && 'invalid_blocks_not_plain',
    ].find(Boolean);
    if (fault) {
      this.faults.push(fault);
      return { error: fault };
    }
    const message = { id: ts ?? this.stamp(), chat: channel, text: whole, buttons };
    const before = this.shown.find(({ id }) => id === ts);
    if (ts && !before) return { error: 'message_not_found' };
    if (before) return { ts: Object.assign(before, message).id };
    this.shown.push(message);
    // The bot hears of its own messages too.
    const posted = { ts: message.id, channel, user: bot, bot_id: 'B0BOT', text };
    this.history.push(posted);
    this.deliver('events_api', { event: { ...posted, type: 'message', channel_type: 'im' } });
    return { ts: message.id };
  }

  private greet(client: WebSocket) {
    if (this.sockets.clients.size > 1) this.faults.push('Two connections at once.');
    client.on('message', (data: Buffer) => {
      if (this.losesAck) this.losesAck = false;
      else this.unacknowledged.delete(JSON.parse(data.toString()).envelope_id);
    });
    client.send(JSON.stringify({ type: 'hello', num_connections: this.sockets.clients.size }));
    const early = this.early ?? [];
    this.early = undefined;
    for (const deliver of early) deliver();
  }

  /** The real waits are three seconds, then minutes. A press is never sent again. */
  private deliver(type: string, payload: object, attempt = 0) {
    if (this.early) return void this.early.push(() => this.deliver(type, payload));
    const client = [...this.sockets.clients].at(-1);
    if (!client) return;
    const id = this.stamp();
    this.unacknowledged.add(id);
    client.send(JSON.stringify({ envelope_id: id, type, payload, retry_attempt: attempt }));
    setTimeout(() => {
      const isLate = this.unacknowledged.delete(id);
      if (isLate && type === 'events_api' && attempt < 3) this.deliver(type, payload, attempt + 1);
    }, 500).unref();
  }

  /** Unique, and in order. */
  private stamp() {
    return `${Math.floor(Date.now() / 1000)}.${String(++this.count).padStart(6, '0')}`;
  }
}

function pageOf(messages: Posted[], { cursor, limit }: Record<string, string | undefined>) {
  const start = Number(cursor ?? 0);
  const end = start + Math.min(Number(limit ?? 100), 1000);
  const response_metadata = { next_cursor: end < messages.length ? String(end) : '' };
  return { messages: messages.slice(start, end), response_metadata };
}
