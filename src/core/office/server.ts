import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ResponseError } from 'vscode-jsonrpc/node';
import { InputError, messageOf, Refusal } from '../../base/errors';
import { ownMark } from '../../base/process';
import { privateMode } from '../../base/state';
import type { Caller } from '../operation';
import { addressStore } from './client/address';
import { errorCodes, helloSchema, methods } from './client/protocol';
import type { Office } from './office';
import { connectionOver } from './client/connection';

/** macOS allows no longer socket path. */
const maxSocketBytes = 103;
/** What a client may send before it has shown the token. */
const maxGreetingBytes = 64 * 1024;

/** Lets clients in, until the office closes. */
export async function serve(office: Office): Promise<void> {
  const token = randomBytes(24).toString('hex');
  const socket = socketPath(office);
  const server = createServer((client) => attend(office, client, token));
  await once(server.listen(socket), 'listening');
  if (process.platform !== 'win32') chmodSync(socket, privateMode);
  office.lifetime.onClose(() => server.close());
  addressStore(office.state).write({ process: ownMark(), socket, token });
}

/** Always in a folder that only this user can enter. A Windows pipe relies on the token alone. */
function socketPath({ state, lifetime }: Office): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\desks-${randomBytes(12).toString('hex')}`;
  const inState = path.join(state, 'socket');
  rmSync(inState, { force: true });
  if (Buffer.byteLength(inState) <= maxSocketBytes) return inState;
  const roomy = Buffer.byteLength(tmpdir()) < maxSocketBytes - 20 ? tmpdir() : '/tmp';
  const folder = mkdtempSync(path.join(roomy, 'desks-'));
  lifetime.onClose(() => rmSync(folder, { recursive: true, force: true }));
  return path.join(folder, 's');
}

function attend(office: Office, socket: Socket, token: string): void {
  const { lifetime, topics, operations } = office;
  const rpc = connectionOver(socket);
  const gone = new AbortController();
  const watched = new Set<string>();
  setMaxListeners(0, gone.signal);

  const tell = (name: string, value: unknown): void => {
    if (!watched.has(name) || value === undefined || !socket.writable) return;
    rpc.sendNotification(methods.news, name, value).catch(() => socket.destroy());
  };

  const limitGreeting = (): void => {
    if (socket.bytesRead > maxGreetingBytes) socket.destroy();
  };

  const welcome = (caller: Caller): void => {
    socket.off('data', limitGreeting);
    lifetime.clients++;
    topics.on('news', tell);
    socket.once('close', () => {
      lifetime.clients--;
      topics.off('news', tell);
    });
    rpc.onRequest(methods.call, async (name: string, input: unknown) => {
      try {
        return await operations.dispatch(name, input, { caller, signal: gone.signal });
      } catch (error) {
        return new ResponseError(codeOf(error), messageOf(error));
      }
    });
    rpc.onRequest(methods.watch, (name: string) => {
      watched.add(name);
      tell(name, topics.latest(name));
    });
    rpc.onRequest(methods.retire, () => {
      const isIdle =
        !lifetime.isBusy &&
        office.roster.all().every((desk) => !desk.isBlocked && desk.status.queued === 0);
      if (isIdle) void lifetime.close();
      return isIdle;
    });
  };

  const greeting = rpc.onRequest(methods.hello, (params: unknown) => {
    greeting.dispose();
    const hello = helloSchema.safeParse(params).data;
    if (lifetime.isClosing || !hello || !isSame(hello.token, token)) {
      socket.destroy();
      throw new Refusal('Not let in.');
    }
    welcome(hello.caller);
    return office.info;
  });
  socket.once('close', () => {
    gone.abort();
    rpc.dispose();
  });
  rpc.listen();
  socket.on('data', limitGreeting);
}

function isSame(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function codeOf(error: unknown): number {
  if (error instanceof InputError) return errorCodes.input;
  if (error instanceof Refusal) return errorCodes.refusal;
  console.error(error);
  return errorCodes.other;
}
