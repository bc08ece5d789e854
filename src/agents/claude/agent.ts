import type { Agent } from '../../core/agent/agent';
import { commandPolicy } from './command-policy';
import { credentialOf } from './credential';
import { inheritedEnvironment, selectInstall } from './installs';
import { planOf } from './plan';
import { preloadsOf } from './preloads';
import { ClaudeSession } from './session';
import { isWithinCap, isOffered } from './tool-rules';
import { ownToolPrefix } from './tools';

/** The user's own Claude Code. */
export const claude: Agent = {
  credential: () => credentialOf(process.env),
  environment: inheritedEnvironment,
  preloads: preloadsOf,
  async start(spec, host) {
    const [plan, install] = await Promise.all([planOf(spec), selectInstall()]);
    // With no tool left, as in most jobs, the process need not connect to the office's server.
    const tools = host.tools.filter(({ name }) => isOffered(ownToolPrefix + name, spec));
    return new ClaudeSession(plan, install, { ...host, tools });
  },
  commandPolicy,
  covers: (rules, { tool, input }, cwd) =>
    // A subagent could not end without it.
    tool === 'SubagentHandback' || isWithinCap(rules, { tool, input, cwd }),
};
