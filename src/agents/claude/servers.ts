import { homedir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { McpServerStatus, Query } from '@anthropic-ai/claude-agent-sdk/core';
import type { Server } from '../../core/agent/servers';
import type { LaunchPlan } from './plan';
import { settingAt } from './settings-files';
import { hasTool, serverToolName } from './tools';

const states: Record<McpServerStatus['status'], Server['state']> = {
  pending: 'starting',
  connected: 'connected',
  failed: 'failed',
  'needs-auth': 'needs-sign-in',
  disabled: 'off',
};
const askAgainMs = 100;

/** Claude Code tells only the model of a server that fails, so this asks it. */
export class ServerWatch {
  private isAsking = false;
  private readonly withheld: string[] = [];

  constructor(
    private readonly query: Pick<Query, 'mcpServerStatus' | 'applyFlagSettings'>,
    private readonly plan: LaunchPlan,
    private readonly report: (servers: Server[]) => void,
  ) {}

  /** Reports until no server is still starting, or the process has ended. */
  async check(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    for (;;) {
      const statuses = await this.query.mcpServerStatus().catch(() => undefined);
      const servers = statuses?.filter(({ name }) => name !== 'desks');
      if (servers) {
        await this.withholdTools(servers);
        this.report(servers.map((status) => serverOf(status, this.plan)));
      }
      if (!servers?.some(({ status }) => status === 'pending')) break;
      await delay(askAgainMs, undefined, { ref: false });
    }
    this.isAsking = false;
  }

  /** A list of tools does not cap those of servers: all would be sent and paid for, and then refused. */
  private async withholdTools(servers: McpServerStatus[]): Promise<void> {
    const { cap, settings } = this.plan;
    const unwanted = servers
      .flatMap(({ name: server, tools = [] }) =>
        tools.map(({ name }) => serverToolName(server, name)),
      )
      .filter((tool) => !hasTool(cap, tool) && !this.withheld.includes(tool));
    if (unwanted.length === 0) return;
    this.withheld.push(...unwanted);
    const deny = [...(settings.permissions?.deny ?? []), ...this.withheld];
    // Should this fail, the hook still refuses their calls.
    await this.query
      .applyFlagSettings({ permissions: { ...settings.permissions, deny } })
      .catch(() => undefined);
  }
}

function serverOf(status: McpServerStatus, plan: LaunchPlan): Server {
  const { name, error } = status;
  const env = { ...plan.env, ...plan.effective.env, ...plan.settings.env };
  const isOwn = name in plan.mcpServers;
  const source = isOwn ? undefined : sourceOf(status, plan);
  // What Claude Code reports of the settings has no `env`.
  const written = source ? settingAt(source) : plan.mcpServers[name];
  const uses = JSON.stringify(written ?? status.config ?? {}).matchAll(/\$\{(\w+)\}/g);
  const empty = [...new Set(Array.from(uses, ([, variable = '']) => variable))].filter(
    // Claude Code sets its own, such as CLAUDE_PROJECT_DIR.
    (variable) => !env[variable] && !variable.startsWith('CLAUDE_'),
  );
  const isWithheld = (variable: string): boolean => plan.settings.env?.[variable] === '';
  // A desk's own server is meant to work, so the user hears of what it lacks.
  if (!isOwn && empty.some(isWithheld)) return { name, state: 'withheld', unset: [], isOwn };
  return { name, state: states[status.status], error, unset: empty, isOwn, source };
}

function sourceOf({ name, scope }: McpServerStatus, { cwd, env }: LaunchPlan): Server['source'] {
  const folders = foldersUpFrom(cwd);
  const keys = ['mcpServers', name];
  const file = path.join(env.CLAUDE_CONFIG_DIR ?? env.HOME ?? homedir(), '.claude.json');
  const places: Record<string, NonNullable<Server['source']>[]> = {
    project: folders.map((at) => ({ file: path.join(at, '.mcp.json'), keys })),
    local: folders.map((at) => ({ file, keys: ['projects', at, ...keys] })),
    user: [{ file, keys }],
  };
  return places[scope ?? '']?.find(settingAt);
}

function foldersUpFrom(folder: string): string[] {
  const above = path.dirname(folder);
  return above === folder ? [folder] : [folder, ...foldersUpFrom(above)];
}
