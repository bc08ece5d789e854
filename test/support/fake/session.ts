import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { contentOf } from '../../../src/agents/claude/content';
import type { LaunchPlan } from '../../../src/agents/claude/plan';
import { Suspension } from '../../../src/agents/claude/suspension';
import { toolUseOf } from '../../../src/agents/claude/tool-use';
import { LostConversation, type Session } from '../../../src/core/agent/agent';
import { isBilledByUse } from '../../../src/core/agent/credential';
import type { AgentEvent } from '../../../src/core/agent/events';
import type { Enclosures, Host } from '../../../src/core/agent/host';
import type { Spec } from '../../../src/core/agent/spec';
import type { Reply } from '../../../src/agents/claude/scripted/model';
import { readRequest } from '../../../src/agents/claude/scripted/request';
import type { FakeAgent } from './agent';
import { FakeTools } from './tools';

/** One message of a conversation, as the Messages API has it. */
export interface Turn {
  role: 'user' | 'assistant' | 'system';
  content: object[];
}

/** So a reply with the default usage costs $0.0075. */
const usdPerToken = { input: 5e-6, output: 25e-6 };
const sonnetUsdPerToken = { input: 3e-6, output: 15e-6 };

/** Above any real process id, so that nothing is ever signalled in its name. */
let nextPid = 2 ** 23;

const text = (words: string) => ({ type: 'text', text: words });

export class FakeSession implements Session {
  readonly pid = nextPid++;
  readonly binary = 'fake-agent';
  readonly version = '9.9.9';
  readonly credential;
  readonly ready: Promise<void>;
  readonly ended: Promise<string>;
  readonly host: Host;
  isAlive = true;

  private readonly id: string;
  private readonly history: Turn[];
  private readonly tools: FakeTools;
  private readonly listeners: ((event: AgentEvent) => void)[] = [];
  private readonly tasks = new Map<
    string,
    { description: string; isSubagent: boolean; stop: AbortController }
  >();
  private readonly tokens = { input: 0, output: 0 };
  private readonly suspension: Suspension;
  /** Reports of ended tasks that the model has yet to read. */
  private readonly reports: { id: string; block: object }[] = [];
  private turnsToCome = 0;
  private turns = Promise.resolve();
  private turn?: AbortController;
  private end!: (how: string) => void;

  constructor(
    private readonly agent: FakeAgent,
    readonly spec: Spec,
    readonly plan: LaunchPlan,
    host: Host,
  ) {
    this.suspension = new Suspension(host);
    this.host = {
      ...host,
      guard: (call) =>
        this.suspension.guard({ ...call, isReadOnly: agent.readOnlyTools.has(call.tool) }),
      askPermission: (request) => this.suspension.askPermission(request),
    };
    this.credential = agent.credential();
    this.id = spec.resume ?? randomUUID();
    this.history = agent.conversations.get(this.id) ?? [];
    this.tools = new FakeTools(agent, this);
    this.ended = new Promise((resolve) => (this.end = resolve));
    this.ready = setImmediate().then(async () => {
      if (!spec.resume || agent.conversations.has(spec.resume)) return;
      await this.kill();
      throw new LostConversation('No conversation found');
    });
    this.ready.catch(() => undefined);
  }

  onEvent(listener: (event: AgentEvent) => void) {
    this.listeners.push(listener);
  }

  /** Reports an event, as the process would. */
  emit(event: AgentEvent) {
    if (this.isAlive) for (const listener of this.listeners) listener(event);
  }

  send({ id, from = '', text, note }: Parameters<Session['send']>[0]) {
    const queue = (enclosures?: Enclosures) =>
      this.queueTurn(contentOf(text, note, enclosures) as object[], id);
    const reading = this.host.enclosuresOf?.({ from, text });
    if (reading) void reading.then(queue);
    else queue();
  }

  sendCompaction() {
    this.turns = this.turns.then(async () => {
      this.emit({ type: 'turn-started', sessionId: this.id, version: this.version });
      await this.compact();
      const facts = { isOwn: false, isCutOff: false, tokens: { ...this.tokens } };
      this.emit({ type: 'turn-ended', text: '', isError: false, ...facts });
    });
  }

  async catchUpUsage() {}

  async interrupt(taskIds: readonly string[] = []) {
    this.turn?.abort();
    for (const id of taskIds) this.tasks.get(id)?.stop.abort();
  }

  async suspend() {
    if (!this.suspension.begin()) await this.interrupt();
  }

  yieldTurn() {
    this.suspension.yieldTurn();
  }

  endTurnAfter(callId: string, answer: string) {
    this.suspension.endTurnAfter(callId, answer);
  }

  async stopTask(id: string) {
    this.tasks.get(id)?.stop.abort();
  }

  finish() {
    return this.kill('exit code 0');
  }

  stop() {
    return this.kill('SIGTERM');
  }

  /** Ends it, as if its process had died. */
  async kill(how = 'SIGKILL') {
    this.isAlive = false;
    await this.interrupt([...this.tasks.keys()]);
    await setImmediate();
    this.end(`Claude Code ended (${how}).`);
    await this.ended;
  }

  /** Summarises the conversation away, as when its context is full. */
  async compact() {
    this.emit({ type: 'compacted' });
    const summary = text(`A summary.\n${await this.host.afterCompaction()}`);
    this.history.splice(0, Infinity, { role: 'user', content: [summary] });
  }

  /** Runs `task` beside the turns. Its report goes with the next tool result, or else gets a turn. */
  inBackground(
    description: string,
    task: (signal: AbortSignal) => Promise<string>,
    isSubagent = false,
  ) {
    const [id, stop] = [randomUUID(), new AbortController()];
    const announce = () => {
      const tasks = [...this.tasks].map(([id, { description, isSubagent }]) => ({
        id,
        description,
        isSubagent,
      }));
      this.emit({ type: 'tasks', tasks });
    };
    this.tasks.set(id, { description, isSubagent, stop });
    announce();
    void task(stop.signal)
      .catch(String)
      .then((report) => {
        this.tasks.delete(id);
        announce();
        const block = text(`<task-notification><result>${report}</result></task-notification>`);
        if (!stop.signal.aborted) this.reports.push({ id, block });
        this.queueTurn();
      });
  }

  private queueTurn(message?: object[], messageId?: string) {
    this.turnsToCome++;
    const turn = async () => {
      await setImmediate();
      const content = message ?? this.reports.splice(0, 1).map(({ block }) => block);
      if (!this.isAlive || content.length === 0) return;
      const { signal } = (this.turn = new AbortController());
      if (this.spec.isStored) this.agent.conversations.set(this.id, this.history);
      this.emit({ type: 'turn-started', sessionId: this.id, version: this.version });
      if (messageId) this.emit({ type: 'taken', messageId });
      this.history.push({ role: 'user', content });
      const system = [this.spec.instructions, this.spec.situation].filter(Boolean).join('\n\n');
      const ending = await this.converse(this.history, system, signal).then(
        (said) => ({ text: said, isError: false }),
        (error) => ({ text: error.message, isError: true }),
      );
      const facts = { isOwn: !messageId, isCutOff: false, tokens: { ...this.tokens } };
      const { answer } = this.suspension.take();
      if (answer) this.emit({ type: 'text', text: answer });
      const concluded = answer !== undefined && { text: answer, isError: false };
      this.emit({ type: 'turn-ended', ...ending, ...concluded, ...facts });
    };
    this.turns = this.turns.then(turn).then(() => {
      if (--this.turnsToCome === 0) this.emit({ type: 'idle' });
    });
  }

  /** Calls the model and runs its tools until it answers, and gives that answer. */
  async converse(messages: Turn[], system: string, signal: AbortSignal, subagent?: string) {
    for (;;) {
      const reply = await untilAborted(this.callModel(messages, system, subagent), signal);
      const speech = typeof reply === 'string' ? { text: reply } : reply;
      if ('status' in speech) throw this.failure(speech, subagent);

      if (speech.text && !subagent) this.emit({ type: 'text-delta', text: speech.text });
      await untilAborted(speech.heldUntil, signal);
      if (speech.text && !subagent) this.emit({ type: 'text', text: speech.text });
      const calls = (speech.calls ?? []).map((call) => ({ ...call, id: `toolu_${randomUUID()}` }));
      for (const { id, tool, input } of calls) {
        this.emit({ type: 'tool-call', id, bySubagent: !!subagent, ...toolUseOf(tool, input) });
      }
      this.spend(speech.usage);
      const uses = calls.map(({ id, tool, input }) => ({
        type: 'tool_use',
        id,
        name: tool,
        input,
      }));
      messages.push({ role: 'assistant', content: [text(speech.text ?? ''), ...uses] });
      if (calls.length === 0) return speech.text ?? '';

      const results = await Promise.all(
        calls.map(async (call) => {
          const result = await untilAborted(this.tools.run(call, signal, subagent), signal).then(
            (output) => ({ text: output, isError: false }),
            (error) => ({ text: error.message, isError: true }),
          );
          this.emit({ type: 'tool-result', id: call.id, ...result });
          const { text: content, isError: is_error } = result;
          return { type: 'tool_result', tool_use_id: call.id, content, is_error };
        }),
      );
      messages.push({ role: 'user', content: results });
      if (!subagent && this.suspension.reasonToEnd(calls.map(({ id }) => id)))
        throw new Error('Stopped by a hook.');
      if (results.some(({ is_error }) => is_error)) await this.host.afterFailedCall(signal);
      await setImmediate();
      signal.throwIfAborted();
      for (const { id, block } of subagent ? [] : this.reports.splice(0)) {
        this.emit({ type: 'report-read', taskId: id });
        messages.push({ role: 'system', content: [block] });
      }
    }
  }

  private async callModel(messages: Turn[], system: string, subagent?: string) {
    const tools = this.tools.names(subagent).map((name) => ({ name }));
    const body = { model: this.plan.model ?? 'fake-model', system, tools, messages };
    return this.agent.script(readRequest(JSON.stringify(body)));
  }

  private spend({ input_tokens, output_tokens } = { input_tokens: 1000, output_tokens: 100 }) {
    this.tokens.input += input_tokens;
    this.tokens.output += output_tokens;
    const price = this.plan.model?.includes('sonnet') ? sonnetUsdPerToken : usdPerToken;
    const usd = input_tokens * price.input + output_tokens * price.output;
    this.emit({ type: 'usage', usd, isBilled: isBilledByUse(this.credential) });
  }

  /** As the real one is once it has given up retrying. */
  private failure(
    { status, message, headers }: Extract<Reply, { status: number }>,
    subagent?: string,
  ) {
    const until = Number(headers?.['anthropic-ratelimit-unified-reset']) * 1000 || undefined;
    const trouble =
      ({ 429: 'rate-limit', 401: 'sign-in' } as const)[status] ??
      (status >= 500 ? 'outage' : 'other');
    if (!subagent) this.emit({ type: 'trouble', trouble, until });
    return new Error(`API Error: ${status} ${message}`);
  }
}

function untilAborted<T>(work: T | Promise<T>, signal: AbortSignal) {
  return new Promise<T>((resolve, reject) => {
    const abort = () => reject(new Error('[Request interrupted by user]'));
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}
