import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../base/errors';
import { readRequest, type ModelRequest } from './request';

export interface Usage {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
}

export interface Speech {
  thinking?: string;
  text?: string;
  /** Several are parallel calls. */
  calls?: { tool: string; input: Record<string, unknown> }[];
  /** Text that follows the calls in the same message. */
  textAfter?: string;
  /** Stops at `max_tokens`. Claude Code then asks again, with `cutOffText` in the request. */
  isCutOff?: boolean;
  /** Streams each block in several pieces, with this pause before each. */
  pauseMs?: number;
  /** How many pieces those are, if not the usual few. */
  pieces?: number;
  usage?: Usage;
  headers?: Record<string, string>;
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

type Block =
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: Record<string, unknown> };

interface StreamEvent {
  type: string;
  [field: string]: unknown;
}

const defaultUsage: Usage = { input_tokens: 1000, output_tokens: 100 };
const piecesOfSlowBlock = 5;

const errorTypes: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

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
  const request = readRequest(await readText(incoming));
  const reply = await script(request);
  if (typeof reply === 'string') await speak(response, request, { text: reply });
  else if ('status' in reply) fail(response, reply);
  else await speak(response, request, reply);
}

function fail(response: ServerResponse, { status, message, headers }: HttpFailure): void {
  const type = errorTypes[status] ?? 'api_error';
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify({ type: 'error', error: { type, message } }));
}

async function speak(
  response: ServerResponse,
  request: ModelRequest,
  speech: Speech,
): Promise<void> {
  const { calls = [], usage = defaultUsage, pauseMs, heldUntil } = speech;
  const { pieces = pauseMs ? piecesOfSlowBlock : 1 } = speech;
  const content = blocksOf(speech);
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model: request.model };
  const isCutOff = speech.isCutOff ?? usage.output_tokens === request.maxTokens;
  const reason = calls.length > 0 ? 'tool_use' : 'end_turn';
  const stop = { stop_reason: isCutOff ? 'max_tokens' : reason, stop_sequence: null };

  if (!request.isStreamed) {
    response.writeHead(200, { 'content-type': 'application/json', ...speech.headers });
    response.end(JSON.stringify({ ...message, ...stop, content, usage }));
    return;
  }
  // As with the real API, the count of output tokens comes only at the end.
  const opening = { ...message, content: [], usage: { ...usage, output_tokens: 1 } };
  const events: StreamEvent[] = [
    { type: 'message_start', message: opening },
    ...content.flatMap((block, index) => eventsOf(block, index, pieces)),
    { type: 'message_delta', delta: stop, usage: { output_tokens: usage.output_tokens } },
    { type: 'message_stop' },
  ];
  const heldBlock = content.findIndex(({ type }) => type !== 'thinking');
  response.writeHead(200, { 'content-type': 'text/event-stream', ...speech.headers });
  for (const event of events) {
    if (pauseMs && event.type === 'content_block_delta') await sleep(pauseMs);
    if (heldUntil && event.type === 'content_block_stop' && event.index === heldBlock) {
      await heldUntil;
    }
    response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

function blocksOf({ thinking, text, calls = [], textAfter }: Speech): Block[] {
  const said = (words?: string): Block[] => (words ? [{ type: 'text', text: words }] : []);
  return [
    ...(thinking ? [{ type: 'thinking' as const, thinking, signature: newId('sig') }] : []),
    ...said(text),
    ...calls.map(({ tool, input }): Block => ({
      type: 'tool_use',
      id: newId('toolu'),
      name: tool,
      input,
    })),
    ...said(textAfter),
  ];
}

function eventsOf(block: Block, index: number, pieces: number): StreamEvent[] {
  const streamed = (empty: object, deltas: object[]): StreamEvent[] => [
    { type: 'content_block_start', index, content_block: { ...block, ...empty } },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
  const deltas = (type: string, field: string, whole: string): object[] =>
    split(whole, pieces).map((piece) => ({ type, [field]: piece }));

  switch (block.type) {
    case 'thinking':
      return streamed({ thinking: '', signature: '' }, [
        ...deltas('thinking_delta', 'thinking', block.thinking),
        { type: 'signature_delta', signature: block.signature },
      ]);
    case 'text':
      return streamed({ text: '' }, deltas('text_delta', 'text', block.text));
    case 'tool_use':
      return streamed(
        { input: {} },
        deltas('input_json_delta', 'partial_json', JSON.stringify(block.input)),
      );
  }
}

/** At most `count` pieces, none of which ends inside a code point. */
function split(text: string, count: number): string[] {
  return text.match(new RegExp(`.{1,${Math.ceil(text.length / count)}}`, 'gsu')) ?? [];
}

function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`;
}
