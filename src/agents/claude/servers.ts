import { homedir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { McpServerStatus, Query } from '@anthropic-ai/claude-agent-sdk/core';
import type { Server } from '../../core/agent/servers';
import type { LaunchPlan } from './plan';
import { jsonFile, objectAt } from './settings-files';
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
  const uses = JSON.stringify(settingsOf(status, plan) ?? status.config ?? {}).matchAll(
    /\$\{(\w+)\}/g,
  );
  const empty = [...new Set(Array.from(uses, ([, variable = '']) => variable))].filter(
    // Claude Code sets its own, such as CLAUDE_PROJECT_DIR.
    (variable) => !env[variable] && !variable.startsWith('CLAUDE_'),
  );
  const isWithheld = (variable: string): boolean => plan.settings.env?.[variable] === '';
  const isOwn = name in plan.mcpServers;
  // A desk's own server is meant to work, so the user hears of what it lacks.
  if (!isOwn && empty.some(isWithheld)) return { name, state: 'withheld', unset: [], isOwn };
  return { name, state: states[status.status], error, unset: empty, isOwn };
}

/** As written. What Claude Code reports of them has no `env`. */
function settingsOf(
  { name, scope }: McpServerStatus,
  { cwd, env, mcpServers }: LaunchPlan,
): unknown {
  if (name in mcpServers) return mcpServers[name];
  const folders = foldersUpFrom(cwd);
  const userFile = (): unknown =>
    jsonFile(path.join(env.CLAUDE_CONFIG_DIR ?? env.HOME ?? homedir(), '.claude.json'));
  const holders = (): unknown[] => {
    if (scope === 'project') return folders.map((at) => jsonFile(path.join(at, '.mcp.json')));
    if (scope === 'user') return [userFile()];
    const projects = scope === 'local' ? objectAt(userFile(), 'projects') : {};
    return folders.map((at) => projects[at]);
  };
  return holders()
    .map((holder) => objectAt(holder, 'mcpServers')[name])
    .find(Boolean);
}

function foldersUpFrom(folder: string): string[] {
  const above = path.dirname(folder);
  return above === folder ? [folder] : [folder, ...foldersUpFrom(above)];
}
