import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messageOf } from '../../base/errors';
import { readRequest, type ModelRequest } from './request';

export interface Usage {
  input_tokens: number;
  output_tokens: number;
}

interface Speech {
  text?: string;
  calls?: { tool: string; input: Record<string, unknown> }[];
  usage?: Usage;
  /** Once the text is out, the stream stays open until this settles. */
  heldUntil?: Promise<void>;
}

interface HttpFailure {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

export type Reply = string | Speech | HttpFailure;
export type Script = (request: ModelRequest) => Reply | Promise<Reply>;

export interface ScriptedModel {
  url: string;
  close(): void;
}

const defaultUsage: Usage = { input_tokens: 1000, output_tokens: 100 };

/** A reply that calls one tool. */
export function call(tool: string, input: Record<string, unknown>): Speech {
  return { calls: [{ tool, input }] };
}

/** Serves the Messages API on loopback, answering from `script`. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const server = createServer({ noDelay: true }, (request, response) => {
    serve(script, request, response).catch((error: unknown) => {
      fail(response, { status: 400, message: `The script failed: ${messageOf(error)}` });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

async function serve(
  script: Script,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (incoming.method !== 'POST' || incoming.url?.split('?')[0] !== '/v1/messages') {
    fail(response, { status: 404, message: 'Not found' });
    return;
  }
  const request = readRequest(await json(incoming));
  const reply = await script(request);
  if (typeof reply === 'string') await speak(response, request, { text: reply });
  else if ('status' in reply) fail(response, reply);
  else await speak(response, request, reply);
}

function fail(response: ServerResponse, { status, message, headers }: HttpFailure): void {
  const type = { 401: 'authentication_error', 429: 'rate_limit_error' }[status] ?? 'api_error';
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify({ type: 'error', error: { type, message } }));
}

async function speak(
  response: ServerResponse,
  request: ModelRequest,
  speech: Speech,
): Promise<void> {
  const { text, calls = [], usage = defaultUsage, heldUntil } = speech;
  const content = [
    ...(text ? [{ type: 'text' as const, text }] : []),
    ...calls.map(({ tool, input }) => ({
      type: 'tool_use' as const,
      id: newId('toolu'),
      name: tool,
      input,
    })),
  ];
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model: request.model };
  const isCutOff = usage.output_tokens === request.maxTokens;
  const reason = calls.length > 0 ? 'tool_use' : 'end_turn';
  const stop = { stop_reason: isCutOff ? 'max_tokens' : reason, stop_sequence: null };

  if (!request.isStreamed) {
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ ...message, ...stop, content, usage }));
    return;
  }
  // As with the real API, the count of output tokens comes only at the end.
  const opening = { ...message, content: [], usage: { ...usage, output_tokens: 1 } };
  const events = [
    { type: 'message_start', message: opening },
    ...content.flatMap((block, index) => {
      const [empty, delta] =
        block.type === 'text'
          ? [{ text: '' }, { type: 'text_delta', text: block.text }]
          : [
              { input: {} },
              { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
            ];
      return [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ];
    }),
    { type: 'message_delta', delta: stop, usage: { output_tokens: usage.output_tokens } },
    { type: 'message_stop' },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const lines = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  if (heldUntil) {
    const firstStop = events.findIndex(({ type }) => type === 'content_block_stop');
    response.write(lines.splice(0, firstStop).join(''));
    await heldUntil;
  }
  response.end(lines.join(''));
}

function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`;
}
