import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { claude } from '../../../src/agents/claude/agent';
import { planOf } from '../../../src/agents/claude/plan';
import type { Agent, SandboxedScript } from '../../../src/core/agent/agent';
import type { Host } from '../../../src/core/agent/host';
import type { Spec } from '../../../src/core/agent/spec';
import type { Script } from '../../../src/agents/claude/scripted/model';
import { FakeSession, type Turn } from './session';

/**
 * An agent with no process. It follows the same scripts as the scripted model, under Claude Code's
 * tool names, and reads definitions and settings as the real adapter does.
 */
export class FakeAgent implements Agent {
  /** Every session that was started, oldest first. */
  readonly sessions: FakeSession[] = [];
  /** The stored conversations, by session id. */
  readonly conversations = new Map<string, Turn[]>();
  /** The MCP tools that their servers mark as read-only. */
  readonly readOnlyTools = new Set<string>();
  /** While set, no process starts. */
  cannotStart?: Error;

  /** It plays a machine with a sandbox unless told otherwise. Its sandbox confines nothing. */
  canSandbox = true;

  sandboxWidening = claude.sandboxWidening;
  credential = claude.credential;
  environment = claude.environment;
  preloads = claude.preloads;
  commandPolicy = claude.commandPolicy;
  covers = claude.covers;

  constructor(readonly script: Script) {}

  async start(spec: Spec, host: Host) {
    if (this.cannotStart) throw this.cannotStart;
    const session = new FakeSession(this, spec, await planOf(spec), host);
    this.sessions.push(session);
    return session;
  }

  async abilities() {
    return { canSandbox: this.canSandbox };
  }

  async runSandboxed(spec: Spec, { script, signal, onOutput }: SandboxedScript) {
    const { env } = await this.commandPolicy(spec, script);
    const how = { cwd: spec.cwd, env, detached: true };
    const child = spawn('bash', ['-c', `exec 2>&1 </dev/null\n${script}`], how);
    const end = () => void spawnSync('kill', ['-KILL', '--', `-${child.pid}`]);
    signal.addEventListener('abort', end);
    child.once('exit', end).stdout.setEncoding('utf8').on('data', onOutput);
    const [code] = await once(child, 'close');
    signal.removeEventListener('abort', end);
    signal.throwIfAborted();
    return (code as number | null) ?? 137;
  }

  /** The latest session of a desk. */
  sessionOf(desk: string) {
    return this.sessions.findLast(({ spec }) => spec.name === desk)!;
  }
}
