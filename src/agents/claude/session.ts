import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { UUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { PassThrough } from 'node:stream';
import type {
  Query,
  SDKMessage,
  SDKUserMessage,
  SpawnOptions,
} from '@anthropic-ai/claude-agent-sdk/core';
import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { terminate } from '../../base/process';
import { credentialInUse, type Credential } from './credential';
import { eventsIn, type SessionEvent } from './events';
import type { Host } from './host';
import { sdkOptions } from './options';
import type { LaunchPlan } from './plan';
import { query } from './sdk';

interface SessionEvents {
  event: [SessionEvent];
  /** Each record as the SDK gives it, before the events made from it. */
  record: [SDKMessage];
}

const startLimitMs = 120_000;
/** Time for a project's SessionEnd hooks. */
const finishLimitMs = 60_000;
const killAfterMs = 5_000;

/** One headless Claude Code process. */
export class Session extends EventEmitter<SessionEvents> {
  /** Settles when the process can take a message; rejects with the cause if it ends first. */
  readonly ready: Promise<void>;
  /** Settles, with a description of how, once the process is gone and all its records are out. */
  readonly ended: Promise<string>;
  /** The process's own word, once it has given one. */
  version?: string;
  credential?: Credential;
  /** For the control requests of other files in this folder. */
  readonly query: Query;

  private readonly input = new PassThrough({ objectMode: true });
  private child?: ChildProcessWithoutNullStreams;
  private exit: Promise<string | undefined> = Promise.resolve(undefined);
  private stderr = '';

  constructor(
    readonly plan: LaunchPlan,
    host: Host,
  ) {
    super();
    const options = sdkOptions(plan, host);
    options.spawnClaudeCodeProcess = (how) => this.spawn(how);
    this.query = query({ prompt: this.input, options });
    this.ended = this.relay();
    this.ready = this.initialize();
    // Whoever waits for it hears of a failure; one that nobody waits for must not end the office.
    this.ready.catch(() => undefined);
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /**
   * Sends `text` as text. Claude Code runs `/commands` and reads in `@files` that it finds in a
   * message's last block, so the last block is always `note`, which Desks writes.
   */
  send(message: { id: UUID; text: string; note: string }): void {
    const note = message.note.replace(/(^|\s)@/g, '$1＠');
    const content = [message.text, note].map((text) => ({ type: 'text' as const, text }));
    this.write({ uuid: message.id, message: { role: 'user', content } });
  }

  write(message: Omit<SDKUserMessage, 'type' | 'parent_tool_use_id'>): void {
    this.input.write({ type: 'user', parent_tool_use_id: null, ...message });
  }

  /** Ends the current turn and the given background tasks. */
  async interrupt(taskIds: readonly string[] = []): Promise<void> {
    await Promise.allSettled([
      this.query.interrupt(),
      ...taskIds.map((id) => this.query.stopTask(id)),
    ]);
  }

  /** Lets an idle process finish in its own time. */
  async finish(): Promise<void> {
    this.child?.stdin.end();
    await this.endedOrElse(finishLimitMs, () => void this.stop());
  }

  /** Ends the process now, whatever it is doing. */
  async stop(): Promise<void> {
    if (this.child) terminate(this.child);
    await this.endedOrElse(killAfterMs, () => this.child?.kill('SIGKILL'));
  }

  private async endedOrElse(ms: number, insist: () => void): Promise<void> {
    const timer = setTimeout(insist, ms);
    await this.ended;
    clearTimeout(timer);
  }

  private spawn({ command, args, cwd, env }: SpawnOptions): ChildProcessWithoutNullStreams {
    const child = spawn(command, args, { cwd, env, windowsHide: true });
    child.stdin.on('error', () => undefined);
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-1000);
    });
    this.exit = new Promise((resolve) => {
      child.once('error', (error) => resolve(error.message));
      child.once('exit', (code, signal) => {
        // Something that it started may still hold the pipe open.
        setTimeout(() => child.stdout.push(null), 1000).unref();
        resolve(signal ?? `exit code ${String(code)}`);
      });
    });
    return (this.child = child);
  }

  private async initialize(): Promise<void> {
    const timer = setTimeout(() => void this.stop(), startLimitMs);
    try {
      const { account, claude_code_version } = await this.query.initializationResult();
      this.version = claude_code_version;
      this.credential = credentialInUse(account, this.plan.env);
    } catch {
      await this.stop();
      throw new Error(await this.ended);
    } finally {
      clearTimeout(timer);
    }
  }

  private async relay(): Promise<string> {
    let failure = '';
    try {
      for await (const record of this.query) this.publish(record);
    } catch (error) {
      failure = messageOf(error);
    }
    const timer = setTimeout(() => this.child?.kill('SIGKILL'), killAfterMs);
    const how = (await this.exit) ?? failure;
    clearTimeout(timer);
    this.input.end();
    this.query.close();
    const said = this.stderr.trim() || (/error result: (.*)/s.exec(failure)?.[1] ?? '');
    return t('Claude Code ended ({0}). {1}', how, said).trim();
  }

  /** A listener's fault, such as a full disk, must not cut the process off from the others. */
  private publish(record: SDKMessage): void {
    const tell = (listener: () => void): void => {
      try {
        listener();
      } catch (error) {
        console.error(error);
      }
    };
    for (const listener of this.listeners('record')) tell(() => listener(record));
    for (const event of eventsIn(record)) {
      if (event.type === 'turn-started') this.version = event.version;
      for (const listener of this.listeners('event')) tell(() => listener(event));
    }
  }
}

/** Whether a start failed because Claude Code has deleted the conversation that it was to resume. */
export function isLostConversation(error: unknown): boolean {
  return messageOf(error).includes('No conversation found');
}
