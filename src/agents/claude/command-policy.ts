import type { CommandPolicy } from '../../core/agent/agent';
import type { Spec } from '../../core/agent/spec';
import { findBash } from './bash';
import { bashRuling } from './bash-rules';
import { planOf } from './plan';
import { toolUseOf } from './tool-use';
import { hasTool } from './tools';

/** What the settings and the definition of `spec` say of a command. */
export async function commandPolicy(spec: Spec, command: string): Promise<CommandPolicy> {
  const plan = await planOf(spec);
  const { effective, settings } = plan;
  const layers = [effective, settings, { permissions: { allow: plan.allowedTools } }];
  const ruling = bashRuling(command, layers, plan.permissionMode);
  const env = { ...plan.env, ...effective.env, ...settings.env };
  return {
    use: toolUseOf('Bash', { command }),
    ruling: ruling === 'allow' && !hasTool(plan.cap, 'Bash') ? 'unsure' : ruling,
    isSandboxed: [effective, settings].some(({ sandbox }) => sandbox?.enabled),
    shell: findBash(env),
    env,
  };
}
