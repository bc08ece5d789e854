import type { Agent } from '../../core/agent/agent';
import type { Host } from '../../core/agent/host';
import { commandPolicy } from './command-policy';
import { credentialOf } from './credential';
import { inheritedEnvironment, selectInstall } from './installs';
import { askingAboutConnections, planOf } from './plan';
import { preloadsOf } from './preloads';
import { sandboxProblem } from './sandbox-support';
import { probeSandbox, runSandboxed } from './sandboxed-script';
import { ClaudeSession } from './session';
import { isWithinCap, isOffered } from './tool-rules';
import { ownToolPrefix } from './tools';

/** Desks that wake together share one probe. */
let probing: Promise<string | undefined> | undefined;

/** The user's own Claude Code. */
export const claude: Agent = {
  async abilities() {
    probing ??= sandboxProblem(probeSandbox).finally(() => (probing = undefined));
    return { canSandbox: (await probing) === undefined };
  },
  credential: () => credentialOf(process.env),
  environment: inheritedEnvironment,
  preloads: preloadsOf,
  async start(spec, host) {
    const [plan, install] = await Promise.all([planOf(spec), selectInstall()]);
    // With no tool left, as in most jobs, the process need not connect to the office's server.
    const tools = host.tools.filter(({ name }) => isOffered(ownToolPrefix + name, spec));
    const asking = askingAboutConnections(plan);
    return new ClaudeSession(asking, install, {
      ...(asking === plan ? host : bypassing(host)),
      tools,
    });
  },
  commandPolicy,
  runSandboxed,
  sandboxWidening: async (spec) => (await planOf(spec)).widening,
  covers: (rules, { tool, input }, cwd) =>
    // A subagent could not end without it.
    tool === 'SubagentHandback' || isWithinCap(rules, { tool, input, cwd }),
};

/** Says yes to the prompts that bypass mode would have skipped: all that no rule or hook insists on. */
function bypassing(host: Host): Host {
  return {
    ...host,
    askPermission: (request) =>
      request.canRemember && !['connection', 'question'].includes(request.kind)
        ? Promise.resolve({ isAllowed: true })
        : host.askPermission(request),
  };
}
