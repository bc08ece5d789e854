import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { answerToolHook, boundsOf } from '../../../src/agents/claude/tool-hook';
import { toolUseOf } from '../../../src/agents/claude/tool-use';
import { isOffered } from '../../../src/agents/claude/tool-rules';
import { hasTool, ownToolPrefix } from '../../../src/agents/claude/tools';
import { isInside } from '../../../src/base/paths';
import type { ToolUse } from '../../../src/core/agent/tool-use';
import type { FakeAgent } from './agent';
import type { FakeSession } from './session';

const builtIn = 'Agent AskUserQuestion Bash Edit Glob Grep Read WebFetch WebSearch Write'.split(
  ' ',
);

/**
 * Runs a fake session's tool calls, after its host's guard and a plain form of Claude Code's
 * permissions. Commands and file tools really act. Any other tool only reports that it ran.
 */
export class FakeTools {
  constructor(
    private readonly agent: FakeAgent,
    private readonly session: FakeSession,
  ) {}

  names(subagent?: string) {
    const { host, plan, spec } = this.session;
    const own = host.tools.map(({ name }) => ownToolPrefix + name);
    return [
      ...builtIn.filter((tool) => hasTool(plan.cap, tool) && !(subagent && tool === 'Agent')),
      ...own.filter((tool) => isOffered(tool, spec)),
    ];
  }

  /** Gives the result's text, or throws that of an error. */
  async run(
    { id, tool, input }: { id: string; tool: string; input: ToolUse['input'] },
    signal: AbortSignal,
    subagent?: string,
  ): Promise<string> {
    const { host, plan } = this.session;
    if (toolUseOf(tool, input).kind !== 'mcp' && !this.names(subagent).includes(tool)) {
      throw new Error(`No such tool available: ${tool}`);
    }
    const event = { tool_use_id: id, tool_name: tool, tool_input: input, cwd: plan.cwd };
    const caller = { agent_id: subagent, agent_type: subagent };
    const bounds = boundsOf(plan);
    const { hookSpecificOutput } = await answerToolHook(
      { ...event, ...caller },
      bounds,
      host,
      signal,
    );
    const answer = hookSpecificOutput as Extract<
      typeof hookSpecificOutput,
      { hookEventName: 'PreToolUse' }
    >;
    if (answer.permissionDecision === 'deny') throw new Error(answer.permissionDecisionReason);
    signal.throwIfAborted();

    const use = toolUseOf(tool, answer.updatedInput ?? input);
    const ruling = await this.rulingOn(use);
    if (ruling === 'deny') throw new Error(`Permission to use ${tool} has been denied.`);
    const isForced = ruling === 'ask' || answer.permissionDecision === 'ask';
    if (isForced || (ruling === 'unsure' && answer.permissionDecision !== 'allow')) {
      const permission = await host.askPermission({ ...use, id, signal, canRemember: !isForced });
      if (!permission.isAllowed) throw new Error(permission.reason);
      if (permission.answers) return JSON.stringify(permission.answers);
    }
    signal.throwIfAborted();
    return [await this.act(use, id, signal), answer.additionalContext].filter(Boolean).join('\n');
  }

  private async rulingOn({ kind, tool, paths, command = '' }: ToolUse) {
    const { plan, spec } = this.session;
    if (kind === 'command') return (await this.agent.commandPolicy(spec, command)).ruling;
    if (kind === 'question') return 'ask';
    const isInFolder = paths.every((file) => isInside(plan.cwd, path.resolve(plan.cwd, file)));
    const isAllowed =
      plan.permissionMode === 'bypassPermissions' ||
      plan.effective.permissions?.allow?.some((rule) => `${tool}__`.startsWith(`${rule}__`)) ||
      plan.allowedTools.includes(tool) ||
      ['desks', 'subagent'].includes(kind) ||
      (isInFolder && kind === 'read') ||
      (isInFolder && kind === 'write' && plan.permissionMode === 'acceptEdits');
    return isAllowed ? 'allow' : 'unsure';
  }

  private async act(use: ToolUse, id: string, signal: AbortSignal) {
    const { session } = this;
    const { tool, input, command, edit, subagent } = use;
    const file = path.resolve(session.plan.cwd, use.paths[0] ?? '');
    if (use.kind === 'desks') {
      return session.host.tools.find(({ name }) => name === use.name)!.run(input, { id, signal });
    }
    if (tool === 'Read') return readFileSync(file, 'utf8');
    if (edit) {
      const { before, after } = edit;
      const old = before === undefined ? '' : readFileSync(file, 'utf8');
      if (!old.includes(before ?? '')) throw new Error('String to replace not found in file.');
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, before === undefined ? after : old.replace(before, () => after));
      return `The file ${file} has been updated.`;
    }
    if (use.kind === 'command') {
      if (!input.run_in_background) return this.shell(command!, signal);
      session.inBackground(command!, (stop) => this.shell(command!, stop));
      return 'Command running in background.';
    }
    if (subagent) {
      const first = { role: 'user' as const, content: [{ type: 'text', text: subagent.prompt }] };
      const run = (stop: AbortSignal) => session.converse([first], '', stop, subagent.name);
      if (input.run_in_background === false) return run(signal);
      session.inBackground(use.purpose ?? subagent.name, run, true);
      return 'Async agent launched successfully.';
    }
    return `${tool} ran.`;
  }

  private shell(command: string, signal: AbortSignal) {
    const { cwd, env } = this.session.plan;
    return new Promise<string>((resolve, reject) => {
      execFile('bash', ['-c', command], { cwd, env, signal }, (error, stdout, stderr) => {
        const output = `${stdout}${stderr}`.trim();
        if (error) reject(new Error(`Exit code ${error.code}\n${output}`));
        else resolve(output || '(Bash completed with no output)');
      });
    });
  }
}
