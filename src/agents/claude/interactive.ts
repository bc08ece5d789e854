import path from 'node:path';
import type { Settings } from '@anthropic-ai/claude-agent-sdk/core';
import { shellScript, shellWord, windowsScript, type Start } from '../../base/script';
import { writeText } from '../../base/text';
import { longestWaitSeconds } from '../../core/agent/host';
import { unsetLine } from './own-keys';
import type { LaunchPlan } from './plan';
import { statusLineOf } from './status-line';
import { builtInToolsOf, deniedToolsOf } from './tools';

export interface Interactive {
  /** A private folder, for what is too long or too private for a command line. */
  folder: string;
  session: { id: string; isNew: boolean };
  /** The command that answers each PreToolUse hook, and the PermissionRequest hook of a command. */
  guard: Start;
  /** The command that draws the status line, and so learns the cost. */
  meter: Start;
}

/** The arguments with which interactive Claude Code follows a plan. */
export function interactiveArgs(
  plan: LaunchPlan,
  { folder, session, guard, meter }: Interactive,
): string[] {
  const keep = (name: string, text: string): string => {
    writeText(path.join(folder, name), text);
    return path.join(folder, name);
  };
  const { hooks, permissions } = plan.settings;
  const guarding = {
    type: 'command' as const,
    timeout: longestWaitSeconds,
    ...blockingOnFailure(guard, keep),
  };
  const settings: Settings = {
    ...plan.settings,
    env: { ...plan.settings.env, CLAUDE_ENV_FILE: keep('commands.sh', commandPrelude(plan)) },
    crossSessionInbound: 'refuse',
    statusLine: statusLineOf(keep('meter.sh', shellScript(meter))),
    permissions: { ...permissions, allow: [...(permissions?.allow ?? []), ...plan.allowedTools] },
    hooks: {
      ...hooks,
      PreToolUse: [...(hooks?.PreToolUse ?? []), { hooks: [guarding] }],
      PermissionRequest: [
        ...(hooks?.PermissionRequest ?? []),
        { matcher: 'Bash', hooks: [guarding] },
      ],
    },
  };
  const flags = {
    [session.isNew ? 'session-id' : 'resume']: session.id,
    name: plan.name,
    'system-prompt-file': keep('briefing.md', `${plan.instructions}\n\n${plan.situation ?? ''}`),
    'setting-sources': plan.settingSources.join(','),
    settings: keep('settings.json', JSON.stringify(settings)),
    'mcp-config': keep('mcp.json', JSON.stringify({ mcpServers: plan.mcpServers })),
    'permission-mode': plan.permissionMode,
    model: plan.model,
    effort: plan.effort,
    tools: builtInToolsOf(plan.cap)?.join(','),
    disallowedTools: deniedToolsOf(plan.cap).join(','),
  };
  return Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : `--${flag}=${value}`,
  );
}

/** Claude Code runs this in the shell of each command. It keeps what the user has it run there. */
function commandPrelude({ env, effective, hiddenVariables }: LaunchPlan): string {
  const own = effective.env?.CLAUDE_ENV_FILE ?? env.CLAUDE_ENV_FILE;
  const first = own ? `if [ -f ${shellWord(own)} ]; then . ${shellWord(own)}; fi` : '';
  return `${first}\n${unsetLine(hiddenVariables)}\n`;
}

/** A hook stops its call by exiting with 2. After any other failure the call would run. */
function blockingOnFailure(
  start: Start,
  keep: (name: string, text: string) => string,
): { command: string; args: string[] } {
  if (process.platform !== 'win32') {
    const script = keep('guard.sh', shellScript(start));
    return { command: '/bin/sh', args: ['-c', '/bin/sh "$0" || exit 2', script] };
  }
  const script = keep('guard.cmd', `${windowsScript(start)}if errorlevel 1 exit /b 2\r\n`);
  return { command: 'cmd.exe', args: ['/d', '/c', 'call', script] };
}
