import { claude } from '../../../src/agents/claude/agent';
import { planOf } from '../../../src/agents/claude/plan';
import type { Agent } from '../../../src/core/agent/agent';
import type { Host } from '../../../src/core/agent/host';
import type { Spec } from '../../../src/core/agent/spec';
import type { Script } from '../../../src/features/rehearsal/model';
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
  /** While set, no process starts. */
  cannotStart?: Error;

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

  /** The latest session of a desk. */
  sessionOf(desk: string) {
    return this.sessions.findLast(({ spec }) => spec.name === desk)!;
  }
}
