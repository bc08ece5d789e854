import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { t } from '@vscode/l10n';
import { isRecord, jsonIn } from '../../base/validate';
import { canMessageSessions, messagingEvents, type MessagingEvent } from './messaging';
import { credentialOf } from './credential';

export interface MessengerLaunch {
  binary: string;
  cwd: string;
  env: Record<string, string>;
}

export type MessengerEvent =
  | MessagingEvent
  | { type: 'ready'; canMessage: boolean }
  | { type: 'blocked'; how: 'held' | 'refused' }
  | { type: 'turn-ended' }
  | { type: 'failed'; cause: string };

const flags = [
  ...['-p', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'],
  ...['--replay-user-messages', '--no-session-persistence', '--disable-slash-commands'],
  ...['--tools', 'SendMessage,ListAgents', '--allowedTools', 'SendMessage', '--strict-mcp-config'],
  ...['--setting-sources', 'user', '--permission-mode', 'default', '--max-budget-usd', '0.5'],
];

const finishLimitMs = 10_000;

/** A throwaway named session that can do nothing but use Claude Code's own messaging. */
export class Messenger {
  /** What it has spent, as of its last turn's end. */
  costUsd = 0;
  /** Whether that is billed by use. */
  isMetered: boolean;

  private readonly child: ChildProcessWithoutNullStreams;
  private readonly ended: Promise<void>;

  constructor(
    { binary, cwd, env }: MessengerLaunch,
    role: { name: string; instructions: string },
    listener: (event: MessengerEvent) => void,
  ) {
    this.isMetered = credentialOf(env) === 'api-key' || credentialOf(env) === 'cloud-provider';
    const args = [...flags, '--name', role.name, '--append-system-prompt', role.instructions];
    this.child = spawn(binary, args, { cwd, env, windowsHide: true });
    let said = '';
    this.child.stdin.on('error', () => undefined);
    this.child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (said = (said + text).slice(-500)));
    this.ended = new Promise<string>((resolve) => {
      this.child.once('error', ({ message }) => resolve(message));
      this.child.once('exit', (code, signal) => {
        const end = (): void => resolve(signal ?? `exit code ${String(code)}`);
        // Its last records may be unread, and something that it started may hold the pipe open.
        this.child.once('close', end);
        setTimeout(end, 1000).unref();
      });
    }).then((how) =>
      listener({ type: 'failed', cause: t('Claude Code ended ({0}). {1}', how, said).trim() }),
    );
    createInterface(this.child.stdout).on('line', (line) => {
      const record = jsonIn(line);
      if (!isRecord(record)) return;
      if (typeof record.total_cost_usd === 'number') this.costUsd = record.total_cost_usd;
      if ((record.apiKeySource ?? 'none') !== 'none') this.isMetered = true;
      eventsIn(record).forEach(listener);
    });
    // This makes it list its tools, without a model call.
    this.send('Stand by.', false);
  }

  send(content: string, shouldQuery = true): void {
    this.write({ type: 'user', shouldQuery, message: { role: 'user', content } });
  }

  interrupt(): void {
    this.write({ type: 'control_request', request_id: 'stop', request: { subtype: 'interrupt' } });
  }

  /** Lets its turn end, since only then does it tell what that cost. */
  async finish(): Promise<void> {
    this.child.stdin.end();
    const timer = setTimeout(() => this.child.kill('SIGKILL'), finishLimitMs);
    await this.ended;
    clearTimeout(timer);
  }

  private write(message: object): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }
}

function eventsIn(record: Record<string, unknown>): MessengerEvent[] {
  const { type, subtype, tools, content } = record;
  if (type === 'result') {
    if (record.is_error) return [{ type: 'failed', cause: String(record.result ?? subtype) }];
    return record.num_turns === 0 ? [] : [{ type: 'turn-ended' }];
  }
  if (type !== 'system') return messagingEvents(record);
  if (subtype === 'init' && Array.isArray(tools)) {
    return [{ type: 'ready', canMessage: canMessageSessions(tools.map(String)) }];
  }
  // The sender hears of it only as a line for display.
  const how = /^Cross-session message (held|refused)/.exec(String(content))?.[1];
  return how === 'held' || how === 'refused' ? [{ type: 'blocked', how }] : [];
}
