import type { Options, Settings } from '@anthropic-ai/claude-agent-sdk/core';
import { isRecord } from '../../base/validate';
import type { Spec } from '../../core/agent/spec';
import { emptiedVariables, hiddenFromCommands } from './own-keys';
import { sandboxSettings, wideningIn } from './sandbox';
import { resolveSettings } from './sdk';
import { narrowed } from './tool-rules';
import type { ToolCap } from './tools';

/** A spec in Claude Code's own terms, for a headless process or one in a terminal. */
export interface LaunchPlan
  extends
    Pick<Options, 'model' | 'effort' | 'maxTurns' | 'maxBudgetUsd' | 'resume'>,
    Required<
      Pick<
        Options,
        | 'cwd'
        | 'permissionMode'
        | 'settingSources'
        | 'mcpServers'
        | 'allowedTools'
        | 'persistSession'
      >
    > {
  name: string;
  /** The process's whole environment. */
  env: Record<string, string>;
  /** Those of its variables that its commands do not get. */
  hiddenVariables: string[];
  /** Its whole system prompt, as with `claude --agent`. */
  instructions: string;
  /** The end of that prompt, which is cached apart. */
  situation?: string;
  /** The most that it and its subagents may use, besides the tools of Desks. */
  cap: ToolCap;
  /** The rules of a job, which may stand in for the user's permission. */
  toolRules?: readonly string[];
  /** What Desks adds to the settings files. */
  settings: Settings;
  /** What those files say. */
  effective: Settings;
  /** What those files say of the sandbox, less what waits for the user's approval. */
  ownSandbox?: Settings['sandbox'];
  /** What the folder's files would open in the sandbox. */
  widening?: string;
}

const efforts = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
const modes = ['default', 'acceptEdits', 'bypassPermissions', 'plan', 'dontAsk', 'auto'] as const;
/** With no domain: a `WebFetch(domain:…)` rule would open that host to commands too. */
const webTools = ['WebSearch', 'WebFetch'];
const sourcesOf: Record<Spec['settings'], LaunchPlan['settingSources']> = {
  none: [],
  user: ['user'],
  folder: ['user', 'project', 'local'],
};

/**
 * The SDK's `agent` option is no use for a definition: it drops our tools and ignores several fields.
 * Whatever runs code or loosens permissions waits for the folder's trust.
 */
export async function planOf(spec: Spec): Promise<LaunchPlan> {
  const { name, cwd, definition, trust, resume } = spec;
  const fields = definition?.fields ?? {};
  const isTrusted = trust.trusted || definition?.origin === 'user';
  const mode = modes.find(
    (known) => known === fields.permissionMode && (isTrusted || known === 'plan'),
  );
  const settingSources = sourcesOf[spec.settings];
  const { effective, sources } = await resolveSettings({ cwd, settingSources });
  const { tools, disallowedTools } = definition ?? { tools: [], disallowedTools: ['mcp__*'] };
  const cap = { tools, disallowedTools };
  const servers = isTrusted && !spec.withoutServers ? inlineServers(fields.mcpServers) : {};

  const widening = wideningIn(sources);
  const isWideningHeld = widening !== undefined && widening !== spec.sandbox?.approvedWidening;
  const ownSettings = isWideningHeld
    ? (await resolveSettings({ cwd, settingSources: ['user'] })).effective
    : effective;
  const pinnedEnv = { ...emptiedVariables(spec), ...spec.pinnedEnv };

  const plan: LaunchPlan = {
    widening,
    ownSandbox: ownSettings.sandbox,
    ...{ name, cwd, resume, settingSources, effective },
    env: { ...spec.env, ...pinnedEnv },
    hiddenVariables: hiddenFromCommands(spec),
    instructions: spec.instructions,
    situation: spec.situation,
    cap: spec.toolRules ? narrowed(cap, spec.toolRules) : cap,
    toolRules: spec.toolRules,
    model: modelOf(spec.model ?? fields.model),
    effort: efforts.find((known) => known === String(spec.effort ?? fields.effort).toLowerCase()),
    maxTurns: turnsOf(spec.maxTurns ?? fields.maxTurns),
    permissionMode: mode ?? (definition && trust.edits ? 'acceptEdits' : 'default'),
    // Claude Code passes over these until its own trust dialog was accepted, which a desk never
    // shows. They are among the sources only if the user has trusted the folder here.
    allowedTools: [
      ...(sources.find(({ source }) => source === 'project')?.settings.permissions?.allow ?? []),
      ...(definition && trust.autonomous ? webTools : []),
    ],
    // Claude Code checks the shape of servers and hooks.
    mcpServers: servers as LaunchPlan['mcpServers'],
    settings: {
      env: pinnedEnv,
      // By default all desks of a folder share one. Turned off, subagents would lose their `memory`.
      ...(spec.notesFolder
        ? { autoMemoryDirectory: spec.notesFolder }
        : { autoMemoryEnabled: false }),
      ...(spec.sandbox && { sandbox: sandboxSettings(spec, sources) }),
      enabledPlugins: Object.fromEntries(spec.withoutPlugins.map((id) => [id, false])),
      ...(isTrusted && isRecord(fields.hooks) && { hooks: fields.hooks as Settings['hooks'] }),
      ...(spec.withoutHooks && { disableAllHooks: true }),
    },
    persistSession: spec.isStored,
  };
  return spec.oneCall ? forOneCall(plan, spec.oneCall.maxTokens) : plan;
}

/** Nothing that the user's settings would add to the call, or to its price, is let in. */
function forOneCall(plan: LaunchPlan, maxTokens: number): LaunchPlan {
  const env = {
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens),
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
    DISABLE_PROMPT_CACHING: '1',
    MAX_THINKING_TOKENS: '0',
  };
  return {
    ...plan,
    env: { ...plan.env, ...env },
    settings: { ...plan.settings, disableAllHooks: true, env },
    // `maxTurns` would not stop Claude Code from asking again for the rest of a cut-off answer.
    maxBudgetUsd: 1e-6,
  };
}

/** In bypass mode Claude Code asks about nothing, and a sandbox's connections must still be asked about. */
export function askingAboutConnections(plan: LaunchPlan): LaunchPlan {
  const isBypassed = plan.permissionMode === 'bypassPermissions' && plan.settings.sandbox;
  return isBypassed ? { ...plan, permissionMode: 'acceptEdits' } : plan;
}

/** Every permission rule that a process starts with. */
export function permissionRules({ effective, allowedTools, cap }: LaunchPlan): string[] {
  const { allow = [], ask = [], deny = [] } = effective.permissions ?? {};
  return [...allow, ...ask, ...deny, ...allowedTools, ...cap.disallowedTools];
}

function modelOf(field: unknown): string | undefined {
  const model = typeof field === 'string' ? field.trim() : '';
  if (/^(inherit)?$/i.test(model)) return undefined;
  const isAlias = /^[a-z]+$/i.test(model);
  return isAlias ? model.toLowerCase() : model;
}

function turnsOf(field: unknown): number | undefined {
  return Number(field) >= 1 ? Math.floor(Number(field)) : undefined;
}

/** An entry that is only a name refers to a server that the settings bring anyway. */
function inlineServers(field: unknown): Record<string, unknown> {
  return Object.fromEntries([field].flat().filter(isRecord).flatMap(Object.entries));
}
