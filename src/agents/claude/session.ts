import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { UUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import type {
  Query,
  SDKMessage,
  SDKUserMessage,
  SpawnOptions,
} from '@anthropic-ai/claude-agent-sdk/core';
import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { terminate } from '../../base/process';
import { type Session, LostConversation } from '../../core/agent/agent';
import { type Credential, isBilledByUse } from '../../core/agent/credential';
import type { AgentEvent } from '../../core/agent/events';
import type { Enclosures, Host } from '../../core/agent/host';
import { AnswerReader } from './answer';
import { contentOf } from './content';
import { ContextReader } from './context';
import { eventsIn } from './events';
import { exitHooksLimitMs, sdkOptions } from './options';
import type { LaunchPlan } from './plan';
import { query } from './sdk';
import { ServerWatch } from './servers';
import { spawnClaude } from './spawn';
import { Suspension } from './suspension';
import { withHints } from './tool-hints';
import { mayUseServers } from './tools';
import { Metering } from './metering';
import type { Install } from './installs';
import { askStartingCost } from './running-cost';
import { credentialInUse } from './credential';

const startLimitMs = 120_000;
const serversLimitMs = 5_000;
const killAfterMs = 5_000;
const finishLimitMs = exitHooksLimitMs + killAfterMs;

/** One headless Claude Code process. */
export class ClaudeSession implements Session {
  readonly ready: Promise<void>;
  readonly ended: Promise<string>;
  readonly binary: string;
  version?: string;
  credential?: Credential;

  private readonly query: Query;
  private readonly metering: Metering;
  private readonly suspension: Suspension;
  private readonly answer = new AnswerReader();
  private readonly context = new ContextReader();
  private readonly listeners: ((event: AgentEvent) => void)[] = [];
  private readonly input = new PassThrough({ objectMode: true });
  private child?: ChildProcessWithoutNullStreams;
  private exit: Promise<string | undefined> = Promise.resolve(undefined);
  private stderr = '';
  private isBetweenTurns = false;
  private hasTasks = false;

  constructor(
    private readonly plan: LaunchPlan,
    install: Install,
    private readonly host: Host,
  ) {
    this.binary = install.path;
    this.suspension = new Suspension({
      ...host,
      guard: async (call) =>
        host.guard(call.kind === 'mcp' ? await withHints(call, this.query) : call),
    });
    const options = sdkOptions(plan, install, host, this.suspension);
    options.spawnClaudeCodeProcess = (how) => this.spawn(how);
    this.query = query({ prompt: this.input, options });
    this.ended = this.relay();
    this.ready = this.initialize().then(() => this.watchServers());
    const before = this.ready
      .then(() => (plan.resume ? askStartingCost(this.query, this.isBilled) : undefined))
      .catch(() => undefined);
    this.metering = new Metering(this.query, before, (usd, isExtraUsage, input) =>
      this.publish({ type: 'usage', usd, isBilled: this.isBilled || isExtraUsage, input }),
    );
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  onEvent(listener: (event: AgentEvent) => void): void {
    this.listeners.push(listener);
  }

  send({ id, from = '', text, note }: Parameters<Session['send']>[0]): void {
    const write = (enclosures?: Enclosures): void =>
      this.write(id, contentOf(text, note, enclosures));
    const reading = this.host.enclosuresOf?.({ from, text });
    if (reading) void reading.then((enclosures) => this.input.writable && write(enclosures));
    else write();
  }

  sendCompaction(id: UUID): void {
    this.write(id, '/compact');
  }

  catchUpUsage(): Promise<void> {
    return this.metering.catchUp();
  }

  async interrupt(taskIds: readonly string[] = []): Promise<void> {
    await Promise.allSettled([
      this.query.interrupt(),
      ...taskIds.map((id) => this.query.stopTask(id)),
    ]);
  }

  async suspend(): Promise<void> {
    if (!this.suspension.begin()) await this.interrupt();
  }

  yieldTurn(): void {
    this.suspension.yieldTurn();
  }

  endTurnAfter(callId: string, answer: string): void {
    // A turn that a hook ends runs none of the user's Stop hooks.
    if (!this.hasHooks('Stop')) this.suspension.endTurnAfter(callId, answer);
  }

  stopTask(id: string): Promise<void> {
    return this.query.stopTask(id);
  }

  async finish(): Promise<void> {
    this.child?.stdin.end();
    await this.endedOrElse(finishLimitMs, () => void this.stop());
  }

  async stop(): Promise<void> {
    const hasExitHooks = this.hasHooks('SessionEnd');
    // A signal can cut the hooks short, and an idle process needs none.
    if (hasExitHooks && this.isBetweenTurns && !this.hasTasks) this.child?.stdin.end();
    else if (this.child) terminate(this.child);
    await this.endedOrElse(hasExitHooks ? finishLimitMs : killAfterMs, () =>
      this.child?.kill('SIGKILL'),
    );
  }

  private get isBilled(): boolean {
    return isBilledByUse(this.credential);
  }

  private hasHooks(event: 'Stop' | 'SessionEnd'): boolean {
    const { effective, settings } = this.plan;
    return (effective.hooks?.[event] ?? settings.hooks?.[event]) !== undefined;
  }

  private write(uuid: UUID, content: SDKUserMessage['message']['content']): void {
    this.isBetweenTurns = false;
    this.input.write({
      type: 'user',
      uuid,
      parent_tool_use_id: null,
      message: { role: 'user', content },
    } satisfies SDKUserMessage);
  }

  private async endedOrElse(ms: number, insist: () => void): Promise<void> {
    const timer = setTimeout(insist, ms);
    await this.ended;
    clearTimeout(timer);
  }

  private spawn(how: SpawnOptions): ChildProcessWithoutNullStreams {
    const { child, treeEnded } = spawnClaude(how, this.plan.hiddenVariables);
    child.stdin.on('error', () => undefined);
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-1000);
    });
    this.exit = new Promise((resolve) => {
      child.once('error', (error) => resolve(error.message));
      child.once('exit', (code, signal) => {
        // Something that it started may still hold the pipe open.
        setTimeout(() => child.stdout.push(null), 1000).unref();
        void treeEnded.then(() => resolve(signal ?? `exit code ${String(code)}`));
      });
    });
    return (this.child = child);
  }

  /** A server can also fail later, so they are looked at after each turn too. */
  private async watchServers(): Promise<void> {
    const { cap } = this.plan;
    if (!mayUseServers(cap)) return;
    const watch = new ServerWatch(this.query, this.plan, (servers) =>
      this.publish({ type: 'servers', servers }),
    );
    this.onEvent(({ type }) => {
      if (type === 'turn-ended') void watch.check();
    });
    const checked = watch.check();
    // The first request should already lack the tools that the list leaves out.
    if (cap.tools) await Promise.race([checked, delay(serversLimitMs, undefined, { ref: false })]);
  }

  private async initialize(): Promise<void> {
    const timer = setTimeout(() => void this.stop(), startLimitMs);
    try {
      const { account, claude_code_version } = await this.query.initializationResult();
      this.version = claude_code_version;
      this.credential = credentialInUse(account, this.plan.env);
    } catch {
      await this.stop();
      const how = await this.ended;
      throw how.includes('No conversation found') ? new LostConversation(how) : new Error(how);
    } finally {
      clearTimeout(timer);
    }
  }

  private async relay(): Promise<string> {
    let failure = '';
    try {
      for await (const record of this.query) this.read(record);
    } catch (error) {
      failure = messageOf(error);
    }
    const timer = setTimeout(() => this.child?.kill('SIGKILL'), killAfterMs);
    const how = (await this.exit) ?? failure;
    clearTimeout(timer);
    this.metering.stop();
    this.input.end();
    this.query.close();
    const reasons = this.stderr
      .split(/^(?=SessionEnd hook )/m)
      .filter((part) => part.startsWith('SessionEnd hook '))
      .map((part) => part.trim());
    if (reasons.length > 0) this.publish({ type: 'exit-hook-failed', reasons });
    const said = this.stderr.trim() || (/error result: (.*)/s.exec(failure)?.[1] ?? '');
    return t('Claude Code ended ({0}). {1}', how, said).trim();
  }

  /** A turn's cost goes out before its end, so that it is booked to the work that the turn was for. */
  private read(record: SDKMessage): void {
    this.metering.read(record);
    this.answer.read(record);
    for (const event of [...this.context.read(record), ...eventsIn(record)]) {
      if (event.type === 'tasks') this.hasTasks = event.tasks.length > 0;
      if (event.type === 'turn-started') {
        this.version = event.version;
        this.isBetweenTurns = false;
      }
      if (event.type === 'turn-ended') {
        this.isBetweenTurns = true;
        const said = this.answer.take(event.text);
        const { isCutShort, answer } = this.suspension.take();
        if (isCutShort) event.isError = true;
        if (!event.isError) event.text = answer ?? said;
        if (answer) this.publish({ type: 'text', text: answer });
      }
      this.publish(event);
    }
  }

  /** A listener's fault, such as a full disk, must not cut the process off from the others. */
  private publish(event: AgentEvent): void {
    for (const listener of this.listeners) {
      try {
        listener(event);
      } catch (error) {
        console.error(error);
      }
    }
  }
}
