import type { Options, Settings } from '@anthropic-ai/claude-agent-sdk/core';
import { isRecord } from '../../base/validate';
import type { Desk } from '../../core/team/team';
import type { Trust } from '../../core/team/trust';
import type { Install } from './installs';
import type { ToolCap } from './tools';

/** All that decides how one Claude Code process starts. Features adjust it before the launch. */
export interface LaunchPlan
  extends
    Pick<Options, 'model' | 'effort' | 'maxTurns' | 'maxBudgetUsd' | 'resume' | 'systemPrompt'>,
    Required<
      Pick<
        Options,
        | 'cwd'
        | 'permissionMode'
        | 'settingSources'
        | 'mcpServers'
        | 'allowedTools'
        | 'additionalDirectories'
        | 'persistSession'
      >
    > {
  name: string;
  install: Install;
  /** The process's whole environment. */
  env: Record<string, string>;
  /** Added to Claude Code's own system prompt, unless `systemPrompt` replaces both. */
  instructions: string;
  /** The most that it and its subagents may use, besides the tools of Desks. */
  cap: ToolCap;
  settings: Settings;
}

const efforts = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
const modes = ['default', 'acceptEdits', 'bypassPermissions', 'plan', 'dontAsk', 'auto'] as const;

/** A process with no tools and no saved conversation, under the user's own settings only. */
export function barePlan(base: Pick<LaunchPlan, 'name' | 'install' | 'cwd' | 'env'>): LaunchPlan {
  return {
    ...base,
    instructions: '',
    cap: { tools: [], disallowedTools: [] },
    permissionMode: 'default',
    settingSources: ['user'],
    settings: {},
    mcpServers: {},
    allowedTools: [],
    additionalDirectories: [],
    persistSession: false,
  };
}

/**
 * Applies a definition's fields. The SDK's `agent` option is no use for this: it drops our tools and
 * ignores several fields. Whatever runs code or loosens permissions waits for the folder's trust.
 */
export function withDefinition(plan: LaunchPlan, desk: Desk, trust: Trust): LaunchPlan {
  const { model, effort, maxTurns, permissionMode, hooks, mcpServers } = desk.fields;
  const isTrusted = trust.trusted || desk.origin === 'user';
  const mode = modes.find((known) => known === permissionMode && (isTrusted || known === 'plan'));
  const modelName = typeof model === 'string' ? model.trim() : '';

  return {
    ...plan,
    cap: { tools: desk.tools, disallowedTools: desk.disallowedTools },
    model: /^(inherit)?$/i.test(modelName) ? undefined : lowerCaseAlias(modelName),
    effort: efforts.find((known) => known === String(effort).toLowerCase()),
    maxTurns: Number(maxTurns) >= 1 ? Math.floor(Number(maxTurns)) : undefined,
    permissionMode: mode ?? (trust.edits ? 'acceptEdits' : 'default'),
    settingSources: trust.trusted ? ['user', 'project', 'local'] : ['user'],
    // Claude Code checks the shape of both.
    settings: isTrusted && isRecord(hooks) ? { hooks: hooks as Settings['hooks'] } : {},
    mcpServers: (isTrusted ? inlineServers(mcpServers) : {}) as LaunchPlan['mcpServers'],
    persistSession: true,
  };
}

function lowerCaseAlias(model: string): string {
  return /^[a-z]+$/i.test(model) ? model.toLowerCase() : model;
}

/** An entry that is only a name refers to a server that the settings bring anyway. */
function inlineServers(field: unknown): Record<string, unknown> {
  return Object.fromEntries([field].flat().filter(isRecord).flatMap(Object.entries));
}
