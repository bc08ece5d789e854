import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { t } from '@vscode/l10n';
import { ResponseError, type MessageConnection } from 'vscode-jsonrpc/node';
import type * as z from 'zod';
import { InputError, Refusal } from '../../../base/errors';
import type { OfficeInfo } from '../../desk/operations';
import type { Caller, Operation, Topic } from '../../operation';
import type { Address } from './address';
import { errorCodes, methods } from './protocol';
import { connectionOver } from './connection';

const helloLimitMs = 30_000;

/** A connection to a folder's office. While one is open, the office stays up. */
export class OfficeClient {
  /** Settles when the connection ends, from either side. */
  readonly closed: Promise<void>;
  /** As the office described itself on connecting. */
  info!: OfficeInfo;

  private readonly rpc: MessageConnection;
  private readonly listeners = new Map<string, Set<(value: never) => void>>();

  private constructor(private readonly socket: Socket) {
    this.rpc = connectionOver(socket);
    this.rpc.onNotification(methods.news, (name: string, value: unknown) => {
      for (const listener of this.listeners.get(name) ?? []) listener(value as never);
    });
    this.rpc.listen();
    this.closed = new Promise((resolve) => {
      // The last responses may still be queued for decoding when the socket closes.
      socket.once('close', () => setTimeout(resolve, 20));
    });
    void this.closed.then(() => this.rpc.dispose());
  }

  static async connect({ socket: file, token }: Address, caller: Caller): Promise<OfficeClient> {
    const socket = connect(file);
    await once(socket, 'connect');
    const client = new OfficeClient(socket);
    const timer = setTimeout(() => client.close(), helloLimitMs);
    try {
      client.info = await client.request(methods.hello, { token, caller });
      return client;
    } catch (error) {
      client.close();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  call<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output> {
    return this.request(methods.call, operation.name, input);
  }

  /** Calls `listener` with the topic's current value, if it has one, and with each new one. */
  watch<Value>({ name }: Topic<Value>, listener: (value: Value) => void): { dispose(): void } {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    // If the office has gone, `closed` says so.
    this.request(methods.watch, name).catch(() => undefined);
    return { dispose: () => void listeners.delete(listener) };
  }

  /** Asks an idle office to make way for a newer one, and tells whether it will. */
  retire(): Promise<boolean> {
    return this.request(methods.retire);
  }

  close(): void {
    this.socket.destroy();
  }

  private async request<Result>(method: string, ...params: unknown[]): Promise<Result> {
    try {
      return await this.rpc.sendRequest<Result>(method, ...params);
    } catch (error) {
      const { code, message } = error instanceof ResponseError ? error : { code: 0, message: '' };
      if (code === errorCodes.input) throw new InputError(message);
      if (code === errorCodes.refusal) throw new Refusal(message);
      if (code === errorCodes.other) throw new Error(message, { cause: error });
      throw new Refusal(t('The office ended before it answered.'));
    }
  }
}
